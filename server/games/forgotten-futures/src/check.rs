//! Rolling 2D6 on the table, and telling each seat as much of it as they may know.

use longbox_rules::{CharacterId, Decided, Secrecy, Sum, Telling, Throw};

use crate::odds::Odds;
use crate::proto::{self, Checked, Rating};
use crate::{Decision, settings};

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
    check: Check<'a>,
    throw: Throw,
    pub odds: Odds,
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

    pub fn roll(self, cx: &mut Decision) -> Decided<Rolled<'a>> {
        let two_succeeds = cx.settings.is_on(&settings::TWO_SUCCEEDS);
        Ok(Rolled {
            throw: cx.roll(self.who, self.purpose, 2, 6)?,
            odds: Odds::of(self.attack.total(), self.defence.total(), two_succeeds),
            check: self,
        })
    }

    /// Rolls and tells, with one verdict for success and one for failure.
    pub fn settle(self, cx: &mut Decision, [success, failure]: [&str; 2]) -> Decided<bool> {
        let rolled = self.roll(cx)?;
        let succeeded = rolled.succeeded();
        rolled.tell(cx, if succeeded { success } else { failure }, true);
        Ok(succeeded)
    }
}

impl Rolled<'_> {
    pub fn total(&self) -> i32 {
        self.throw.total()
    }

    pub fn succeeded(&self) -> bool {
        self.total() <= self.odds.need
    }

    /// Records the roll. If it `is_outcome`, it is what `--quiet` prints.
    pub fn tell(self, cx: &mut Decision, verdict: &str, is_outcome: bool) {
        let Check {
            purpose,
            who,
            attack,
            defence,
            opponent,
            secrecy,
            defends,
        } = self.check;
        let (attacking, defending) = (attack.worked_out(), defence.worked_out());
        let scaled = match self.odds.values {
            values if values == [attack.total(), defence.total()] => String::new(),
            [attack, defence] => format!(", as {attack} v {defence}"),
        };
        let need = match self.odds.need {
            0 => "no chance".to_owned(),
            need => format!("needs {need}"),
        };
        let result = format!("{} = {}, {verdict}", self.throw.shown(), self.total());
        let own = if defends {
            format!("? v {defending}")
        } else {
            format!("{attacking} v ?")
        };
        let about = [who].into_iter().chain(opponent);
        let mut telling = Telling::detail(
            about,
            purpose,
            format!("{attacking} v {defending}{scaled}, {need}: {result}"),
        )
        .seen_by(secrecy)
        .or_else(Secrecy::Sheet(who), format!("{own}: {result}"))
        .or_else(Secrecy::Open, result);
        if is_outcome {
            telling = telling.outcome(if self.succeeded() {
                "success"
            } else {
                "failure"
            });
        }
        let check = proto::Check {
            attack: terms(attack),
            defence: terms(defence),
            need: self.odds.need,
            total: self.total(),
            succeeded: self.succeeded(),
        };
        let checked = Checked {
            character: who.0,
            opponent: opponent.map_or(0, |opponent| opponent.0),
            purpose: purpose.to_owned(),
            check: Some(check),
        };
        cx.record(checked, telling);
    }
}

fn terms(sum: &Sum) -> Vec<Rating> {
    sum.iter()
        .map(|(name, value)| Rating {
            name: name.to_owned(),
            value,
        })
        .collect()
}

/// A difficulty, which needs no name.
pub fn difficulty(value: i32) -> Sum {
    Sum::of("", value)
}
