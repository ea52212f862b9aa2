//! The `wait` command.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Scope, Secrecy, Telling};

use crate::model::{Checking, Decision, GoldenHeroes, span};
use crate::proto::{Condition, Wait};
use crate::rules::time::clock;

const COUNT: Arg<u32> = Arg::positional("count", "COUNT", "How many")
    .number("The time")
    .optional()
    .defaults_to("1");
const UNIT: Arg = Arg::positional("unit", "UNIT", "Of what")
    .one_of(|| vec!["rounds", "minutes", "hours", "days", "weeks"])
    .optional()
    .defaults_to("rounds");

pub const WAIT: Verb = Verb {
    name: "wait",
    arguments: &[COUNT.parameter, UNIT.parameter],
    flags: &[],
    summary: "Let Rounds, minutes, hours, days or weeks go by outside a fight, with everyone at rest",
    example: "wait 3 hours",
    reads: Reads::Command(|words| {
        let count = u64::from(words.value(&COUNT)?);
        let rounds =
            span::TIME.checked(count.saturating_mul(span::TIME.unit(&words.text(&UNIT))?))?;
        Ok(Wait { rounds }.into())
    }),
};

impl GameCommand<GoldenHeroes> for Wait {
    type Plan<'a> = u32;

    fn scope(&self) -> Scope {
        Scope::of_wait(self.rounds.into(), span::DAY)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let rounds = span::TIME.checked(self.rounds.into())?;
        cx.where_given(|cx| cx.no_fight_is_running())?;
        cx.where_given(Checking::no_prompt_open)?;
        Ok(rounds)
    }

    fn apply(&self, rounds: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|_| {
            let text = format!("Time passes: {}", span::TIME.describe(rounds.into()));
            Telling::headline([], text)
        });
        clock::pass(cx, rounds)?;
        cx.in_each_scene_reached(warn_of_the_untreated);
        Ok(())
    }
}

/// Time does nothing for those who need a hospital and are not in one (GH-INJ-07).
fn warn_of_the_untreated(cx: &mut Checking) {
    for who in cx.cast.ids() {
        let patient = cx.game.character(who);
        let is_untreated =
            patient.is(Condition::Hospitalised) && !patient.convalescence.in_hospital;
        if is_untreated && !cx.is_full() {
            cx.remark(|table| {
                let name = table.name(who);
                let text =
                    format!("Warning: rest gives {name} no HTK until `hospital` admits them.");
                Telling::footer([who], text).seen_by(Secrecy::Sheet(who))
            });
        }
    }
}
