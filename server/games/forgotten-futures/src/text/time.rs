//! Lengths of time, and times to come.

use longbox_rules::Timescale;

use crate::Table;
use crate::model::time::{DAY, HOUR, MINUTE, MONTH, TIME};

/// For telling a length of time, where weeks and rounds would only muddle it.
const TOLD: Timescale = Timescale {
    units: &[
        ("month", MONTH),
        ("day", DAY),
        ("hour", HOUR),
        ("minute", MINUTE),
        ("second", 1),
    ],
    ..TIME
};

pub fn describe(seconds: u64) -> String {
    TOLD.describe(seconds)
}

/// A time to come: `in 7 days`.
pub fn when(table: &Table, time: u64) -> String {
    format!("in {}", TOLD.roughly(time.saturating_sub(table.game.clock)))
}

/// The start of a sentence about what falls due: `After 7 days`.
pub fn after(elapsed: u64) -> String {
    format!("After {}", TOLD.roughly(elapsed))
}
