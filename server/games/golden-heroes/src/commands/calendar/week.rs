//! The `week` command.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Scope, Telling, names};

use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::PassWeeks;
use crate::rules::calendar::{self, MAX_WEEKS, payout};
use crate::rules::career;

pub const COUNT: Arg<u32> = Arg::positional("count", "COUNT", "How many weeks")
    .between("The weeks", 1, MAX_WEEKS as i64)
    .optional()
    .defaults_to("1");

pub const WEEK: Verb = Verb {
    name: "week",
    arguments: &[COUNT.parameter],
    flags: &[],
    summary: "Let game weeks go by: wounds heal, leads are retried, and outside a scenario each gives 7 DUPs",
    example: "week 2",
    reads: Reads::Command(|words| {
        // Checked here too, since the message takes 0 to mean one week.
        let weeks = COUNT.checked(words.value(&COUNT)?)?;
        Ok(PassWeeks { weeks }.into())
    }),
};

impl GameCommand<GoldenHeroes> for PassWeeks {
    type Plan<'a> = i32;

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check(&self, cx: &mut Checking) -> Decided<i32> {
        let weeks = COUNT.checked(self.weeks.max(1))?;
        cx.no_fight_anywhere()?;
        cx.no_prompt_anywhere()?;
        Ok(weeks.cast_signed())
    }

    fn apply(&self, weeks: i32, cx: &mut Decision) -> Decided {
        cx.remark(|_| {
            let pass = if weeks == 1 { "passes" } else { "pass" };
            Telling::headline([], format!("{} {pass}", names::counted(weeks, "week")))
        });
        // The days of a scenario, or of a chain of them, are paid for when it ends.
        if cx.game.calendar.scenario.is_none() && cx.game.calendar.linked_nights == 0 {
            for who in career::whole_team(cx) {
                cx.beside(who, |cx| payout::free_weeks(cx, who, weeks));
            }
        }
        calendar::pass_weeks(cx, weeks)
    }
}
