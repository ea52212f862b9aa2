//! Reactions (GH-POW-reactions): quicker to dodge, and harder to answer.

use crate::model::sum::modifier;
use crate::proto::Stat;
use crate::stats::hooks::power::{AttackHooks, Power, StatHooks};

pub const POWER: Power = Power {
    stats: StatHooks {
        modify: |_, _, stat, sum| {
            if stat == Stat::Dodge {
                sum.add("Reactions", 1);
            }
        },
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        with_any_blow: |_, _, _, modifiers| {
            modifiers.push(modifier("Reactions", Stat::Response, -1))
        },
        ..AttackHooks::NONE
    },
    ..Power::named("reactions")
};
