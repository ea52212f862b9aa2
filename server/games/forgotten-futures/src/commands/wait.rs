//! Letting time go by outside a fight.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Scope, Telling};

use crate::model::time::{DAY, TIME};
use crate::proto::{Harm, Wait, Wound};
use crate::rules::clock;
use crate::stats::wounds::due;
use crate::{Checking, Decision, ForgottenFutures, text};

pub const COUNT: Arg<u32> = Arg::positional("count", "COUNT", "How many")
    .number("The time")
    .optional()
    .defaults_to("1");
pub const UNIT: Arg = Arg::positional("unit", "UNIT", "Of what")
    .one_of(|| TIME.units.iter().map(|&(unit, _)| unit).collect())
    .optional()
    .defaults_to("round");

pub const WAIT: Verb = Verb {
    name: "wait",
    arguments: &[COUNT.parameter, UNIT.parameter],
    flags: &[],
    summary: "Let rounds, minutes, days or months go by: hazards rise, wounds heal and projects are rolled for",
    example: "wait 3 weeks",
    reads: Reads::Command(|words| {
        let count = u64::from(words.value(&COUNT)?);
        let seconds = TIME.checked(count.saturating_mul(TIME.unit(&words.value(&UNIT)?)?))?;
        Ok(Wait { seconds }.into())
    }),
};

impl GameCommand<ForgottenFutures> for Wait {
    type Plan<'a> = u64;

    fn scope(&self) -> Scope {
        Scope::of_wait(self.seconds.into(), DAY)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let seconds = TIME.checked(self.seconds.into())?.into();
        cx.where_given(|cx| cx.no_fight_is_running())?;
        Ok(seconds)
    }

    fn apply(&self, seconds: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|_| {
            Telling::headline(
                [],
                format!("Time passes: {}", text::time::describe(seconds)),
            )
        });
        clock::pass(cx, seconds)?;
        cx.in_each_scene_reached(warn_of_the_untended);
        Ok(())
    }
}

/// Time alone neither heals nor worsens a critical wound that is not stabilised (FF-WOUND-03, FF-WOUND-04).
fn warn_of_the_untended(cx: &mut Checking) {
    for who in cx.cast.ids() {
        let health = &cx.game.character(who).health;
        let is_untended =
            |wound: &Wound| wound.harm() == Harm::Critical && due(cx, wound).is_none();
        if !health.dead && health.wounds.iter().any(is_untended) && !cx.is_full() {
            cx.remark(|table| text::wounds::untended(table, who));
        }
    }
}
