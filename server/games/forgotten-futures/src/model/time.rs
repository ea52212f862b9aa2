//! Units of time. The campaign's clock counts seconds.

use longbox_rules::Timescale;

/// A house default (FF-R16).
pub const ROUND: u64 = 5;
pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;
pub const MONTH: u64 = 30 * DAY;

/// For reading a length of time.
pub const TIME: Timescale = Timescale {
    units: &[
        ("year", 12 * MONTH),
        ("month", MONTH),
        ("week", 7 * DAY),
        ("day", DAY),
        ("hour", HOUR),
        ("minute", MINUTE),
        ("round", ROUND),
        ("second", 1),
    ],
    bare: ROUND,
    longest: 120 * MONTH,
};
