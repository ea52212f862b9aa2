//! Chameleon Ability (GH-POW-chameleon). It is on while its owner matches a nearby surface.

use crate::proto::Stat;
use crate::stats::hooks::power::{MakingHooks, Power, StatHooks};
use crate::stats::hooks::uses::Switch;

/// The name of both the condition and its modifier.
const BLENDED_IN: &str = "blended in";

pub const POWER: Power = Power {
    switch: Some(Switch::showing(BLENDED_IN)),
    stats: StatHooks {
        modify: |owner, _, stat, sum| {
            // Colour is nothing to someone who cannot be seen.
            if stat == Stat::StrikeAgainst && owner.power("invisibility").is_none() {
                sum.add(BLENDED_IN, -2);
            }
        },
        ..StatHooks::NONE
    },
    making: MakingHooks::COSTUME,
    ..Power::named("chameleon")
};
