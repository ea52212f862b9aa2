//! The `week` command.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Refusal, Telling, names};

use crate::model::Decision;
use crate::proto::PassWeeks;
use crate::rules::calendar::{self, MAX_WEEKS, payout};
use crate::rules::career;

pub const WEEK: Verb = Verb {
    name: "week",
    takes: "[COUNT]",
    flags: &[],
    summary: "Let game weeks go by: wounds heal, leads are retried, and outside a scenario each gives 7 DUPs",
    example: "week 2",
    reads: Reads::Command(|words| {
        let weeks = match words.arguments() {
            [] => 1,
            [count, ..] => Refusal::unless_within(
                "The weeks",
                names::number("The weeks", count)?,
                1,
                MAX_WEEKS.unsigned_abs(),
            )?,
        };
        Ok(PassWeeks { weeks }.into())
    }),
};

pub fn decide_week(cx: &mut Decision, order: &PassWeeks) -> Decided {
    let weeks =
        Refusal::unless_within("The weeks", order.weeks.max(1), 1, MAX_WEEKS.unsigned_abs())?
            .cast_signed();
    cx.no_fight_is_running()?;
    cx.no_prompt_open()?;
    let pass = if weeks == 1 { "passes" } else { "pass" };
    cx.remark(Telling::headline(
        [],
        format!("{} {pass}", names::counted(weeks, "week")),
    ));
    // The days of a scenario, or of a chain of them, are paid for when it ends.
    if cx.game.calendar.scenario.is_none() && cx.game.calendar.linked_nights == 0 {
        for who in career::team(cx) {
            payout::free_weeks(cx, who, weeks);
        }
    }
    calendar::pass_weeks(cx, weeks)
}
