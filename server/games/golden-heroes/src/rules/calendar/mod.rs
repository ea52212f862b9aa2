//! The campaign's calendar: game weeks, the scenarios played in them, and the referee's hooks.

pub mod hooks;
pub mod leads;
pub mod life_events;
pub mod payout;
pub mod review;

use longbox_rules::{Decided, Telling};

use crate::model::{Decision, Table, span};
use crate::rules::career;
use crate::rules::time::clock;
use crate::stats::calendar;

/// The most weeks that pass at once, and so the most game nights in a chain of scenarios.
pub const MAX_WEEKS: i32 = 52;

/// Where the running scenario is; empty for home.
pub fn population(table: &Table) -> &str {
    (table.game.calendar.scenario.as_ref()).map_or("", |scenario| &scenario.population)
}

/// `week 3, scenario 2: The bank job`. Empty until the calendar has been used.
pub fn phase(table: &Table) -> String {
    let (calendar, week) = (&table.game.calendar, calendar::week(table));
    match &calendar.scenario {
        Some(scenario) => format!(
            "week {week}, scenario {}: {}",
            scenario.number, scenario.title
        ),
        None if calendar.scenarios == 0 && week == 1 => String::new(),
        None => format!("week {week}, between scenarios"),
    }
}

/// Lets whole weeks pass. Villains are paid for all of them, scenario or none (GH-R88).
pub fn pass_weeks(cx: &mut Decision, weeks: i32) -> Decided {
    for villain in cx.in_any_scene(career::villains) {
        cx.beside(villain, |cx| payout::free_weeks(cx, villain, weeks));
    }
    clock::pass(
        cx,
        span::TIME.checked(u64::from(weeks.unsigned_abs()) * span::WEEK)?,
    )?;
    cx.remark(|table| Telling::footer([], format!("It is week {}.", calendar::week(table))));
    Ok(())
}
