//! Cybernetics (GH-POW-cybernetics). Each Grade adds or upgrades a device, and each device is a power
//! of its own: `cybernetics:2:device=cyber-brain:device=cyber-brain` fits `cyber-brain:2`.

pub mod arm;
pub mod booster;
pub mod brain;
pub mod controller;
pub mod glider;
pub mod hypnosis;
pub mod simulator;
pub mod weapon;

use longbox_rules::{Decided, names};

use crate::content::powers;
use crate::proto::{CharacterSheet, HeldPower};
use crate::stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{Detail, MakingHooks, OPEN_ENDED, Power, SheetHooks};

pub const KEY: &str = "cybernetics";
const DEVICE: &str = "device";

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: DEVICE,
            most: OPEN_ENDED as usize,
        }],
        check,
        when_written: |_, _, cybernetics, sheet| {
            house(sheet, cybernetics, DEVICE);
            Ok(())
        },
        houses: DEVICE,
        asks: &[Ask {
            repeats: true,
            ..Ask::each_grade(DEVICE, &[]).among(|_, _| devices().collect())
        }],
        brings: DEVICE,
        ..SheetHooks::NONE
    },
    making: MakingHooks {
        gear,
        ..MakingHooks::NONE
    },
    ..Power::named(KEY)
};

/// GH-POW-cyber-hologram: what it shows is the referee's to judge.
pub const HOLOGRAM: Power = Power {
    top_grade: OPEN_ENDED,
    ..Power::named("cyber-hologram")
};

fn devices() -> impl Iterator<Item = &'static str> {
    let keys = powers::ALL.iter().map(|power| power.key);
    keys.filter(|key| key.starts_with("cyber-"))
}

/// A device is one item at any Grade, but each Grade of a weapon is another weapon (GH-GEN-10).
fn gear(cybernetics: &HeldPower) -> Vec<&str> {
    let mut items = Vec::from_iter(held::choices(cybernetics, DEVICE));
    items.sort_unstable();
    items.dedup_by(|item, last| item == last && *item != weapon::POWER.key);
    items
}

fn check(cybernetics: &HeldPower) -> Decided {
    held::choices(cybernetics, DEVICE)
        .try_for_each(|device| names::choose("device", device, devices().map(|key| (key, ()))))?;
    held::one_per_grade(cybernetics, DEVICE)
}

/// Puts each power that `host` names under `key` on the sheet, at a Grade for each time it is named.
pub fn house(sheet: &mut CharacterSheet, host: &HeldPower, key: &str) {
    for power in held::choices(host, key).filter_map(stats::powers::named) {
        let grade = (held::choices(host, key)
            .filter(|&named| named == power.key)
            .count() as u32)
            .min(power.top_grade);
        match sheet
            .powers
            .iter_mut()
            .find(|found| found.name == power.key)
        {
            Some(found) => found.grade = found.grade.max(grade),
            None => sheet.powers.push(HeldPower {
                name: power.key.to_owned(),
                grade,
                ..HeldPower::default()
            }),
        }
    }
}
