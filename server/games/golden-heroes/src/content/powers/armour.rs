//! Armour (GH-POW-armour). Its dividers are those of its Defence Class, and no more (GH-R23).

use crate::proto::Stat;
use crate::stats::held;
use crate::stats::hooks::power::{MakingHooks, Power, StatHooks};

pub const POWER: Power = Power {
    top_grade: 3,
    making: MakingHooks::ITEM,
    stats: StatHooks {
        modify: |_, armour, stat, sum| {
            if stat == Stat::DefenceClass {
                sum.cap("Armour", 5 - held::grade(armour));
            }
        },
        ..StatHooks::NONE
    },
    ..Power::named("armour")
};
