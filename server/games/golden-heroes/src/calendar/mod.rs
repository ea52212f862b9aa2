//! The campaign's calendar: game weeks, the scenarios played in them, and the referee's hooks.

pub mod hooks;
pub mod leads;
pub mod life_events;
mod payout;
mod record;
pub mod review;
pub mod scenario;

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Refusal, Telling, names};

pub use record::Calendar;

use crate::proto::PassWeeks;
use crate::time::{clock, span};
use crate::{Decision, Table, career};

/// The most weeks that pass at once, and so the most game nights in a chain of scenarios.
const MAX_WEEKS: i32 = 52;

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

/// The game week, from 1.
pub fn week(table: &Table) -> u64 {
    table.game.clock / span::WEEK + 1
}

/// Where the running scenario is; empty for home.
pub fn population(table: &Table) -> &str {
    (table.game.calendar.scenario.as_ref()).map_or("", |scenario| &scenario.population)
}

/// `week 3, scenario 2: The bank job`. Empty until the calendar has been used.
pub fn phase(table: &Table) -> String {
    let (calendar, week) = (&table.game.calendar, week(table));
    match &calendar.scenario {
        Some(scenario) => format!(
            "week {week}, scenario {}: {}",
            scenario.number, scenario.title
        ),
        None if calendar.scenarios == 0 && week == 1 => String::new(),
        None => format!("week {week}, between scenarios"),
    }
}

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
    pass_weeks(cx, weeks)
}

/// Moves the clock on by whole weeks.
fn pass_weeks(cx: &mut Decision, weeks: i32) -> Decided {
    clock::advance(
        cx,
        span::TIME.checked(u64::from(weeks.unsigned_abs()) * span::WEEK)?,
    )?;
    cx.remark(Telling::footer([], format!("It is week {}.", week(cx))));
    Ok(())
}
