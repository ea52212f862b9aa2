//! Agility (GH-POW-agility).

use super::{Power, held};
use crate::proto::Stat;

/// The Dexterity that the nimble count as having when pushed back (GH-DMG-06).
pub const SURE_FOOTED: i32 = 21;

pub const POWER: Power = Power {
    top_grade: 2,
    modify: |_, agility, stat, sum| match stat {
        Stat::Dodge => sum.add("Agility", 1 + held::grade(agility)),
        Stat::Charge => sum.floor("Agility", 2),
        Stat::Footing => sum.floor("Agility", SURE_FOOTED),
        _ => {}
    },
    ..Power::named("agility")
};
