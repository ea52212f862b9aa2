//! Tough Skin (GH-POW-tough-skin). With Armour as well, the better Defence Class counts (GH-R23).

use super::{Power, held};
use crate::figures::Figures;
use crate::proto::Stat;
use crate::settings;

const KEY: &str = "tough-skin";

pub const POWER: Power = Power {
    top_grade: 4,
    modify: |_, skin, stat, sum| {
        if stat == Stat::DefenceClass {
            sum.cap("Tough Skin", 5 - held::grade(skin));
        }
    },
    ..Power::named(KEY)
};

/// Whether a character's Defence Class of 3 lets through the HTC of weak attacks, because the campaign
/// reads Grade 2 as printed and no Armour is as good (GH-R24).
pub fn stops_only_htk(owner: Figures) -> bool {
    owner.table.settings.is_on(&settings::TOUGH_SKIN_AS_PRINTED)
        && owner.power(KEY).is_some_and(|skin| skin.grade == 2)
        && owner
            .power(super::armour::POWER.key)
            .is_none_or(|armour| armour.grade < 2)
}
