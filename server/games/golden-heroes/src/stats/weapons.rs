//! Finding a weapon in the registry, and what it does in a character's hands.

use longbox_rules::{Decided, names};

use crate::model::sum::modifier;
use crate::proto::{AttackForm, Stat};
use crate::stats::derive::Stats;
use crate::stats::registry;

pub fn keywords() -> impl Iterator<Item = &'static str> {
    registry::WEAPONS
        .iter()
        .flat_map(|(names, _)| names.iter().copied())
}

/// The keyword of the weapon that someone typed.
pub fn choose(word: &str) -> Decided<&'static str> {
    names::choose("weapon", word, keywords().map(|key| (key, key)))
}

/// A weapon of the book in one character's hands.
pub fn form(wielder: Stats, key: &str) -> Option<AttackForm> {
    let (_, weapon) = registry::WEAPONS
        .iter()
        .find(|(names, _)| names.contains(&key))?;
    let mut range = weapon.range;
    if weapon.range_by_strength {
        range += (wielder.get(Stat::Strength) - 15).max(0) / 5 * 2;
    }
    let modifiers = weapon.modifiers.iter();
    Some(AttackForm {
        name: key.to_owned(),
        attack_class: weapon.class.into(),
        weapon_class: skill(wielder, key).max(weapon.least_weapon_class),
        half_frames: weapon.time.halves(),
        htc: Some(weapon.htc),
        htk: Some(weapon.htk),
        range,
        energy_type: weapon.energy.to_owned(),
        qualities: weapon.qualities.iter().map(|&found| found.into()).collect(),
        modifiers: (modifiers.map(|&(stat, amount)| modifier(key, stat, amount))).collect(),
        ..AttackForm::default()
    })
}

/// A character's Weapon Class with a weapon. Someone ordinary who is armed has their WC 1 only with
/// what they carry (GH-STRIKE-02, GH-R81).
fn skill(wielder: Stats, key: &str) -> i32 {
    let sheet = &wielder.character.sheet;
    let is_trained = !sheet.superpowered && !sheet.robot && sheet.weapon_class == 1;
    let is_unfamiliar = !sheet.weapons.is_empty() && sheet.weapons.iter().all(|own| own != key);
    wielder.get(Stat::WeaponClass) - i32::from(is_trained && is_unfamiliar)
}

/// An attack that a power gives, which does what the weapon `like` does.
pub fn of_power(wielder: Stats, power: &str, name: &str, like: &str) -> Option<AttackForm> {
    form(wielder, like).map(|form| AttackForm {
        name: name.to_owned(),
        power: power.to_owned(),
        ..form
    })
}

/// Adds a weapon of the book to a character's attacks, unless it is there already.
pub fn take_up(wielder: Stats, forms: &mut Vec<AttackForm>, key: &str) {
    if forms.iter().all(|found| found.name != key) {
        forms.extend(form(wielder, key));
    }
}
