//! Lengths of time on the campaign's clock, in Rounds of three seconds (GH-R02).

use longbox_rules::Timescale;

pub const MINUTE: u64 = 20;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;
pub const WEEK: u64 = 7 * DAY;

pub const TIME: Timescale = Timescale {
    units: &[
        ("week", WEEK),
        ("day", DAY),
        ("hour", HOUR),
        ("minute", MINUTE),
        ("Round", 1),
    ],
    bare: 1,
    longest: 366 * DAY,
};
