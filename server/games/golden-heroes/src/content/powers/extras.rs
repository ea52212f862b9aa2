//! What one Power Roll can buy besides a Grade (GH-GEN-06).

use super::{energy_attack, energy_immunity, energy_reflection, martial_arts};
use crate::proto::{CharacterSheet, HeldPower};
use crate::stats::held;
use crate::stats::hooks::power::{Extra, Power};

pub const ALL: &[Extra] = &[
    Extra {
        key: "judo",
        gives: "Judo, for a martial artist",
        written: judo,
    },
    Extra {
        key: "immunity",
        gives: "Immunity to their own energy, with Energy Attack 2",
        written: |sheet| of_own_energy(sheet, &energy_immunity::POWER, 2),
    },
    Extra {
        key: "reflection",
        gives: "Reflection of their own energy, with Energy Attack 3 and Immunity",
        written: reflection,
    },
];

fn judo(sheet: &CharacterSheet) -> Option<String> {
    let arts = held::find(sheet, martial_arts::KEY)?;
    let is_new = held::number(arts, martial_arts::JUDO).is_none();
    is_new.then(|| format!("{}:{}=1", held::written(arts), martial_arts::JUDO))
}

fn reflection(sheet: &CharacterSheet) -> Option<String> {
    let immunity = held::find(sheet, energy_immunity::POWER.key);
    let is_immune = immunity.map(energy_type) == blast(sheet, 3).map(energy_type);
    of_own_energy(sheet, &energy_reflection::POWER, 3).filter(|_| is_immune)
}

/// `power`, for the energy of an Energy Attack of at least `grade`, unless the sheet has it already.
fn of_own_energy(sheet: &CharacterSheet, power: &Power, grade: u32) -> Option<String> {
    let energy = energy_type(blast(sheet, grade)?)?;
    let is_new = held::find(sheet, power.key).is_none();
    is_new.then(|| format!("{}:type={energy}", power.key))
}

fn blast(sheet: &CharacterSheet, grade: u32) -> Option<&HeldPower> {
    held::find(sheet, energy_attack::POWER.key).filter(|attack| attack.grade >= grade)
}

fn energy_type(power: &HeldPower) -> Option<&str> {
    held::choices(power, "type").next()
}
