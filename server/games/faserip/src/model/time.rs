//! The campaign's clock counts Rounds of six seconds (FA-INIT-01, FA-R12).

use longbox_rules::Timescale;

const MINUTE: u64 = 10;
pub const DAY: u64 = 24 * 60 * MINUTE;

pub const TIME: Timescale = Timescale {
    units: &[
        ("week", 7 * DAY),
        ("day", DAY),
        ("hour", 60 * MINUTE),
        ("minute", MINUTE),
        ("Round", 1),
    ],
    bare: 1,
    longest: 366 * DAY,
};
