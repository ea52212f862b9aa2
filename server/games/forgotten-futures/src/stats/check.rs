//! The two sides of a roll on the table, and what came of it. `rules::check` makes the roll.

use longbox_rules::{CharacterId, Secrecy, Sum, Throw};

use crate::model::roll_table::Chance;

/// A roll that is about to be made.
pub struct Check<'a> {
    /// A keyword, which is also the label of its line.
    pub purpose: &'static str,
    pub who: CharacterId,
    pub attack: &'a Sum,
    pub defence: &'a Sum,
    pub opponent: Option<CharacterId>,
    /// Who may see both values. Anyone else who sees `who`'s sheet is shown `who`'s own.
    pub secrecy: Secrecy,
    /// `who` brings the defence, as a victim of damage does.
    pub defends: bool,
}

/// A roll that has been made and not yet told.
#[must_use]
pub struct Rolled<'a> {
    pub check: Check<'a>,
    pub throw: Throw,
    pub chance: Chance,
}

impl<'a> Check<'a> {
    /// A character against a difficulty that is no secret.
    pub fn new(purpose: &'static str, who: CharacterId, attack: &'a Sum, defence: &'a Sum) -> Self {
        Self {
            purpose,
            who,
            attack,
            defence,
            opponent: None,
            secrecy: Secrecy::Sheet(who),
            defends: false,
        }
    }

    /// Draws on another's sheet too.
    pub fn against(self, opponent: CharacterId) -> Self {
        Self {
            opponent: Some(opponent),
            secrecy: Secrecy::BothSheets(self.who, opponent),
            ..self
        }
    }
}

impl Rolled<'_> {
    pub fn total(&self) -> i32 {
        self.throw.total()
    }

    pub fn succeeded(&self) -> bool {
        self.total() <= self.chance.need
    }
}
