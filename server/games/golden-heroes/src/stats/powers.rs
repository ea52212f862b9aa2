//! Finding a power in the registry.

use std::sync::LazyLock;

use longbox_rules::{Decided, names};

use crate::proto::CharacterSheet;
use crate::stats::hooks::power::Power;
use crate::stats::registry;

/// Every power, then every imposed state. A place is an index into these.
fn known() -> impl Iterator<Item = &'static Power> {
    registry::POWERS.iter().chain(registry::IMPOSED)
}

pub fn at_place(place: usize) -> Option<&'static Power> {
    match place.checked_sub(registry::POWERS.len()) {
        None => registry::POWERS.get(place),
        Some(imposed) => registry::IMPOSED.get(imposed),
    }
}

pub fn place_of(key: &str) -> Option<usize> {
    // Every stat on a sheet looks each power up, so only those of the right initial are compared.
    static BY_INITIAL: LazyLock<[Vec<(usize, &str)>; 32]> = LazyLock::new(|| {
        std::array::from_fn(|letter| {
            let keys = known().map(|power| power.key).enumerate();
            keys.filter(|(_, key)| initial(key) == letter).collect()
        })
    });
    fn initial(key: &str) -> usize {
        usize::from(key.bytes().next().unwrap_or(0) % 32)
    }
    let found = BY_INITIAL[initial(key)]
        .iter()
        .find(|(_, found)| *found == key);
    found.map(|&(place, _)| place)
}

pub fn named(key: &str) -> Option<&'static Power> {
    at_place(place_of(key)?)
}

/// The power that someone typed.
pub fn choose(word: &str) -> Decided<&'static Power> {
    names::choose(
        "power",
        word,
        registry::POWERS.iter().map(|power| (power.key, power)),
    )
}

/// Refuses a change that makes a sheet's powers rule each other out. What was amiss `before` may stay so.
pub fn check_together(before: &CharacterSheet, after: &CharacterSheet) -> Decided {
    let rules = registry::POWERS.iter().map(|power| power.sheet.allows);
    rules
        .filter(|allows| allows(before).is_ok())
        .try_for_each(|allows| allows(after))
}

/// The power that a d100 gives; `None` from 96 up, where the roller chooses.
pub fn at(face: i32) -> Option<&'static Power> {
    named(registry::POWER_TABLE.at(face))
}
