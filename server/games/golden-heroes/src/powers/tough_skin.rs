//! Tough Skin (GH-POW-tough-skin). With Armour as well, the better Defence Class counts (GH-R23).

use super::{Power, held};
use crate::proto::Stat;

pub const POWER: Power = Power {
    top_grade: 4,
    modify: |_, skin, stat, sum| {
        if stat == Stat::DefenceClass {
            sum.cap("Tough Skin", 5 - held::grade(skin));
        }
    },
    ..Power::named("tough-skin")
};
