//! Wallcrawling (GH-POW-wallcrawling): walls and ceilings without a roll, and a sure footing.

use crate::proto::Stat;
use crate::stats::hooks::power::{MovementHooks, Power, StatHooks};
use crate::stats::movement::Way;

const KEY: &str = "wallcrawling";

pub const POWER: Power = Power {
    stats: StatHooks {
        modify: |_, _, stat, sum| {
            // GH-DMG-06
            if stat == Stat::Footing {
                sum.floor("Wallcrawling", 21);
            }
        },
        ..StatHooks::NONE
    },
    movement: MovementHooks {
        add_ways: |owner, _, ways| {
            ways.push(Way {
                clings: true,
                ..Way::new(KEY, "climbs", KEY, owner.explain(Stat::Move))
            });
        },
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};
