//! The Strength, Vigour and hits that a power is recorded as giving.

use crate::model::limits::MAX_HITS;
use crate::proto::{CharacterSheet, HeldPower};
use crate::stats::hooks::power::Detail;
use crate::stats::{held, powers};

pub const STRENGTH: &str = "strength";
pub const VIGOUR: &str = "vigour";
pub const HTC: &str = "htc";
pub const HTK: &str = "htk";

/// The detail that records how much of an attribute, or of one kind of hits, a power gives.
pub const fn points(key: &'static str) -> Detail {
    Detail::Number {
        key,
        least: 0,
        most: MAX_HITS,
    }
}

/// What one power is recorded as giving.
pub fn given(power: &HeldPower, key: &str) -> i32 {
    held::number(power, key).unwrap_or(0)
}

/// The powers whose points are written into the sheet's own attributes.
pub fn permanent(sheet: &CharacterSheet) -> impl Iterator<Item = &HeldPower> {
    let gains = |held: &&HeldPower| {
        powers::named(&held.name).is_some_and(|power| power.sheet.when_grade_gained.is_some())
    };
    sheet.powers.iter().filter(gains)
}
