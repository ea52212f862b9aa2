//! Rolling 2D6 on the table, and recording the roll.

use longbox_rules::{Decided, Sum};

use crate::model::roll_table::Chance;
use crate::model::settings;
use crate::proto::{self, Checked, Rating};
use crate::stats::check::{Check, Rolled};
use crate::{Checking, Decision, Table, text};

impl<'a> Check<'a> {
    pub fn roll(self, cx: &mut Decision) -> Decided<Rolled<'a>> {
        let two_succeeds = cx.settings.is_on(&settings::TWO_SUCCEEDS);
        Ok(Rolled {
            throw: cx.roll(self.who, self.purpose, 2, 6)?,
            chance: Chance::of(self.attack.total(), self.defence.total(), two_succeeds),
            check: self,
        })
    }

    /// Rolls and tells, with one verdict for success and one for failure.
    pub fn settle(self, cx: &mut Decision, [success, failure]: [&str; 2]) -> Decided<bool> {
        let rolled = self.roll(cx)?;
        let succeeded = rolled.succeeded();
        rolled.tell(cx, true, |_| if succeeded { success } else { failure });
        Ok(succeeded)
    }
}

impl Rolled<'_> {
    /// Records the roll. If it `is_outcome`, it is what `--quiet` prints.
    pub fn tell<S: AsRef<str>>(
        self,
        cx: &mut Checking,
        is_outcome: bool,
        verdict: impl FnOnce(&Table) -> S,
    ) {
        let check = proto::Check {
            attack: terms(self.check.attack),
            defence: terms(self.check.defence),
            need: self.chance.need,
            total: self.total(),
            succeeded: self.succeeded(),
        };
        let checked = Checked {
            character: self.check.who.0,
            opponent: self.check.opponent.map_or(0, |opponent| opponent.0),
            purpose: self.check.purpose.to_owned(),
            check: Some(check),
        };
        cx.record(checked, |table| {
            let telling = text::rolls::check(&self, verdict(table).as_ref());
            if is_outcome {
                telling.outcome(text::rolls::success_or_failure(self.succeeded()))
            } else {
                telling
            }
        });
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
