//! Reactions (GH-POW-reactions): quicker to dodge, and harder to answer.

use super::Power;
use crate::proto::Stat;
use crate::sum::modifier;

pub const POWER: Power = Power {
    modify: |_, _, stat, sum| {
        if stat == Stat::Dodge {
            sum.add("Reactions", 1);
        }
    },
    aim: |_, _, plan| {
        plan.modifiers
            .push(modifier("Reactions", Stat::Response, -1))
    },
    ..Power::named("reactions")
};
