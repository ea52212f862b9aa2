//! Lengths of time on the campaign's clock, in Rounds of three seconds (GH-R02).

use longbox_rules::{Decided, Reason, Refusal, names};

pub const MINUTE: u64 = 20;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;
pub const WEEK: u64 = 7 * DAY;

/// The most that one command lets go by.
const LONGEST: u64 = 366 * DAY;

/// Longest first.
const UNITS: [(&str, u64); 5] = [
    ("week", WEEK),
    ("day", DAY),
    ("hour", HOUR),
    ("minute", MINUTE),
    ("Round", 1),
];

/// Reads `3` and `hours`. An empty unit is Rounds.
pub fn read(count: &str, unit: &str) -> Decided<u32> {
    let count: u32 = names::number("The time", count)?;
    let units = UNITS.map(|(name, rounds)| (name.to_lowercase(), rounds));
    let rounds = match unit.trim_end_matches(['s', 'S']) {
        _ if unit.is_empty() => 1,
        singular => names::choose("unit of time", singular, units)?,
    };
    checked(u64::from(count) * rounds)
}

pub fn checked(rounds: u64) -> Decided<u32> {
    let fitting = u32::try_from(rounds)
        .ok()
        .filter(|_| (1..=LONGEST).contains(&rounds));
    fitting.ok_or_else(|| {
        let message = "The time must be from 1 Round to 366 days.";
        Refusal::new(
            Reason::BadValue,
            message,
            "Give one such as `5` or `3 hours`.",
        )
    })
}

/// `2 hours and 5 Rounds`.
pub fn describe(mut rounds: u64) -> String {
    let mut parts = Vec::new();
    for (unit, length) in UNITS {
        if rounds >= length || (length == 1 && parts.is_empty()) {
            parts.push(names::counted(rounds / length, unit));
            rounds %= length;
        }
    }
    names::list(&parts, "and")
}
