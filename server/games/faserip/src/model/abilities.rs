//! The seven abilities.

use longbox_rules::{Decided, names};

use crate::proto::{Ability, CharacterSheet, Rank};

/// Each ability, with its keyword and its label, in the order of their numbers (FA-RANK-02).
pub const ALL: [(Ability, &str, &str); 7] = [
    (Ability::Fighting, "fighting", "Fighting"),
    (Ability::Agility, "agility", "Agility"),
    (Ability::Strength, "strength", "Strength"),
    (Ability::Endurance, "endurance", "Endurance"),
    (Ability::Reason, "reason", "Reason"),
    (Ability::Intuition, "intuition", "Intuition"),
    (Ability::Psyche, "psyche", "Psyche"),
];

/// The four that give Health.
pub const FASE: &[(Ability, &str, &str)] = ALL.split_at(4).0;

const fn row(ability: Ability) -> (Ability, &'static str, &'static str) {
    ALL[(ability as usize).saturating_sub(1)]
}

pub const fn key(ability: Ability) -> &'static str {
    row(ability).1
}

pub fn label(ability: Ability) -> &'static str {
    row(ability).2
}

/// Every ability by each name that it goes by (FA-R25).
pub fn by_name() -> impl Iterator<Item = (&'static str, Ability)> {
    ALL.into_iter()
        .map(|(ability, key, _)| (key, ability))
        .chain([("reasoning", Ability::Reason)])
}

pub fn choose(word: &str) -> Decided<Ability> {
    names::choose("ability", word, by_name())
}

pub fn keywords() -> Vec<&'static str> {
    ALL.map(|(_, key, _)| key).into()
}

/// An ability as it is written.
pub fn written(sheet: &CharacterSheet, ability: Ability) -> Rank {
    let found = sheet
        .abilities
        .iter()
        .rfind(|found| found.ability() == ability);
    found.map_or(Rank::Typical, |found| found.rank())
}
