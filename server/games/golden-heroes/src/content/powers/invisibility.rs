//! Invisibility (GH-POW-invisibility). The referee judges whether an attacker knows where to aim.

use crate::model::frames::Frames;
use crate::proto::Stat;
use crate::stats::hooks::power::{MakingHooks, Power, StatHooks};
use crate::stats::hooks::uses::Switch;

/// The name of both the condition and its modifier.
const INVISIBLE: &str = "invisible";

pub const POWER: Power = Power {
    switch: Some(Switch {
        time: Frames::ONE,
        ..Switch::showing(INVISIBLE)
    }),
    stats: StatHooks {
        modify: |_, _, stat, sum| {
            if stat == Stat::StrikeAgainst {
                sum.add(INVISIBLE, -4);
            }
        },
        ..StatHooks::NONE
    },
    making: MakingHooks::COSTUME,
    ..Power::named("invisibility")
};
