//! What changes a hit roll: circumstances, and where the attack is aimed (FF-FIGHT-04, FF-FIGHT-08).

use crate::proto::{Circumstance, Location};

/// What a hit roll is against when there is nothing better (FF-R08).
pub const USUAL_DEFENCE: i32 = 6;

/// Each circumstance, with its flag and what it adds to hit.
#[rustfmt::skip]
pub const CIRCUMSTANCES: [(Circumstance, &str, i32); 13] = [
    (Circumstance::Still,         "still",           1),
    (Circumstance::Immobile,      "immobile",        1),
    (Circumstance::Large,         "large",           1),
    (Circumstance::ShortRange,    "short",           1),
    (Circumstance::TooClose,      "too-close",      -1),
    (Circumstance::Running,       "running",        -1),
    (Circumstance::Small,         "small",          -1),
    (Circumstance::LongRange,     "long",           -1),
    (Circumstance::Obscured,      "obscured",       -1),
    (Circumstance::Dodging,       "dodging",        -1),
    (Circumstance::TargetDodging, "target-dodging", -2),
    (Circumstance::Limited,       "limited",        -1),
    (Circumstance::Minimal,       "minimal",        -2),
];

pub fn flag(circumstance: Circumstance) -> &'static str {
    let row = CIRCUMSTANCES.iter().find(|row| row.0 == circumstance);
    row.map_or("", |row| row.1)
}

/// Pairs that cannot both hold.
pub const OPPOSITES: [[Circumstance; 2]; 6] = [
    [Circumstance::ShortRange, Circumstance::LongRange],
    [Circumstance::TooClose, Circumstance::LongRange],
    [Circumstance::Large, Circumstance::Small],
    [Circumstance::Immobile, Circumstance::Running],
    [Circumstance::Immobile, Circumstance::TargetDodging],
    [Circumstance::Limited, Circumstance::Minimal],
];

/// Each location, with what aiming there adds to hit and what a hit there adds to Effect (FF-FIGHT-08).
pub fn location_row(location: Location) -> (&'static str, i32, i32) {
    match location {
        Location::Head => ("head", -2, 2),
        Location::Arm => ("arm", -1, -1),
        Location::Legs => ("legs", -1, -1),
        Location::Torso | Location::Unspecified => ("torso", 0, 0),
    }
}

/// Where a hit lands on a roll of 2D6, and what that place is called.
pub fn location_rolled(total: i32) -> (Location, &'static str) {
    match total {
        2 => (Location::Head, "head"),
        3 => (Location::Arm, "right arm"),
        4 => (Location::Arm, "left arm"),
        5..=9 => (Location::Torso, "torso"),
        _ => (Location::Legs, "legs"),
    }
}
