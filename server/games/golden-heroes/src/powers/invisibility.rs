//! Invisibility (GH-POW-invisibility). The referee judges whether an attacker knows where to aim.

use super::Power;
use crate::proto::Stat;
use crate::time::Frames;
use crate::uses::switch::Switch;

/// The name of both the condition and its modifier.
const INVISIBLE: &str = "invisible";

pub const POWER: Power = Power {
    switch: Some(Switch {
        time: Frames::ONE,
        ..Switch::showing(INVISIBLE)
    }),
    modify: |_, _, stat, sum| {
        if stat == Stat::StrikeAgainst {
            sum.add(INVISIBLE, -4);
        }
    },
    ..Power::named("invisibility")
};
