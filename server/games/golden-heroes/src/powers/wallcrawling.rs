//! Wallcrawling (GH-POW-wallcrawling): walls and ceilings without a roll, and a sure footing.

use super::Power;
use crate::movement::Way;
use crate::proto::Stat;

const KEY: &str = "wallcrawling";

pub const POWER: Power = Power {
    modify: |_, _, stat, sum| {
        // GH-DMG-06
        if stat == Stat::Footing {
            sum.floor("Wallcrawling", 21);
        }
    },
    ways: |owner, _, ways| ways.push(Way::new(KEY, "climbs", KEY, owner.sum(Stat::Move))),
    ..Power::named(KEY)
};
