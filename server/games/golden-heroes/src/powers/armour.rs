//! Armour (GH-POW-armour). Its dividers are those of its Defence Class, and no more (GH-R23).

use super::{Power, held};
use crate::proto::Stat;

pub const POWER: Power = Power {
    top_grade: 3,
    modify: |_, armour, stat, sum| {
        if stat == Stat::DefenceClass {
            sum.cap("Armour", 5 - held::grade(armour));
        }
    },
    ..Power::named("armour")
};
