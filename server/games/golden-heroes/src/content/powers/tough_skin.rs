//! Tough Skin (GH-POW-tough-skin). With Armour as well, the better Defence Class counts (GH-R23).

use longbox_rules::Decided;

use super::{agility, armour};
use crate::forbidden;
use crate::model::settings;
use crate::proto::{CharacterSheet, Stat};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{DefenceHooks, Power, SheetHooks, StatHooks};

const KEY: &str = "tough-skin";

pub const POWER: Power = Power {
    top_grade: 4,
    sheet: SheetHooks {
        allows,
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify: |_, skin, stat, sum| {
            if stat == Stat::DefenceClass {
                sum.cap("Tough Skin", 5 - held::grade(skin));
            }
        },
        ..StatHooks::NONE
    },
    defence: DefenceHooks {
        lets_weak_htc_through: stops_only_htk,
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

/// Whether a character's Defence Class of 3 lets through the HTC of weak attacks, because the campaign
/// reads Grade 2 as printed and no Armour is as good (GH-R24).
fn stops_only_htk(owner: Stats) -> bool {
    owner.table.settings.is_on(&settings::TOUGH_SKIN_AS_PRINTED)
        && owner.power(KEY).is_some_and(|skin| skin.grade == 2)
        && owner
            .power(armour::POWER.key)
            .is_none_or(|armour| armour.grade < 2)
}

/// Refuses a sheet on which Grade 2 or more meets Agility or gymnastics.
fn allows(sheet: &CharacterSheet) -> Decided {
    let mut powers = sheet.powers.iter();
    let rigid = powers
        .clone()
        .any(|held| held.name == KEY && held.grade >= 2);
    let supple = powers.any(|held| {
        held.name == agility::POWER.key
            || held
                .choices
                .iter()
                .any(|choice| choice.value == "gymnastics")
    });
    if rigid && supple {
        let message = "Tough Skin of Grade 2 or more rules out Agility and gymnastics.";
        return Err(forbidden(
            "GH-POW-tough-skin",
            message,
            "Choose something else.",
        ));
    }
    Ok(())
}
