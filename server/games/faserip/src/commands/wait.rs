//! `wait`: time going by outside a fight.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Scope, Telling};

use crate::model::time::{DAY, TIME};
use crate::proto::Wait;
use crate::rules::clock;
use crate::{Checking, Decision, Faserip};

pub const COUNT: Arg<u32> = Arg::positional("count", "COUNT", "How many")
    .between("The time", 1, TIME.longest as i64)
    .optional()
    .defaults_to("1");
pub const UNIT: Arg = Arg::positional("unit", "UNIT", "Of what")
    .one_of(|| TIME.units.iter().map(|&(name, _)| name).collect())
    .optional()
    .defaults_to("Round");

pub const WAIT: Verb = Verb {
    name: "wait",
    arguments: &[COUNT.parameter, UNIT.parameter],
    flags: &[],
    summary: "Let Rounds, hours or days go by: the knocked out roll to wake, and each day heals",
    example: "wait 1 day",
    reads: Reads::Command(|words| {
        let count = u64::from(words.value(&COUNT)?);
        let rounds = TIME.checked(count.saturating_mul(TIME.unit(&words.value(&UNIT)?)?))?;
        Ok(Wait { rounds }.into())
    }),
};

impl GameCommand<Faserip> for Wait {
    /// The Rounds.
    type Plan<'a> = u64;

    fn scope(&self) -> Scope {
        Scope::of_wait(self.rounds.into(), DAY)
    }

    fn check(&self, cx: &mut Checking) -> Decided<u64> {
        let rounds = TIME.checked(self.rounds.into())?;
        cx.where_given(|cx| cx.no_fight_is_running())?;
        cx.where_given(Checking::no_prompt_open)?;
        Ok(rounds.into())
    }

    fn apply(&self, rounds: u64, cx: &mut Decision) -> Decided {
        cx.remark(|_| Telling::headline([], format!("Time passes: {}", TIME.describe(rounds))));
        cx.pass_time(|cx, _| clock::advance(cx, rounds))
    }
}
