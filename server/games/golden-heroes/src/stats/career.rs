//! Who has a career, and what it can train.

use longbox_rules::CharacterId;

use crate::model::career::Career;
use crate::model::character::side_of;
use crate::model::{Table, settings};
use crate::proto::Side;

pub fn of(table: &Table, who: CharacterId) -> &Career {
    &table.game.character(who).career
}

/// Whether a character is rated: one of the heroes' own superpowered, and nobody's follower.
pub fn has_career(table: &Table, who: CharacterId) -> bool {
    side_of(table, who) == Side::Heroes && is_principal(table, who)
}

/// Whether a character has DUPs, projects and resources: a hero, or if the campaign has it a
/// supervillain (GH-R88).
pub fn develops(table: &Table, who: CharacterId) -> bool {
    has_career(table, who)
        || table.settings.is_on(&settings::VILLAINS_DEVELOP) && is_principal(table, who)
}

fn is_principal(table: &Table, who: CharacterId) -> bool {
    table.game.character(who).sheet.superpowered
        && (table.cast.get(who)).is_some_and(|found| found.master.is_none())
}

/// What the working calls a lasting gain.
pub const TRAINING: &str = "training";
