//! The arguments that several verbs share, and the lists that they are chosen from.

use longbox_rules::verbs::{Arg, Asking, Candidate, candidate};

use crate::model::Catalogue;
use crate::model::limits::MAX_POINTS;
use crate::model::skills::{self, CHARACTERISTICS};
use crate::model::weapon::Weapon;
use crate::{ForgottenFutures, stats, text};

/// One word, for a verb with free text after it.
pub const CHARACTER: Arg = Arg::positional("character", "NAME", "The character").character();
/// A name that needs no quotes.
pub const CHARACTER_PHRASE: Arg = CHARACTER.phrase();
pub const CHARACTERS: Arg = Arg::positional("character", "NAME", "The characters")
    .group()
    .repeated();

/// Names and groups that need no quotes.
pub const VICTIMS: Arg = Arg::positional("character", "NAME", "Names or groups")
    .group()
    .phrase();

pub const BONUS: Arg<i32> = bonus_points("bonus", "Bonus points to pay first, for +1 each");
pub const UNTRAINED: Arg<bool> = Arg::switch(
    "untrained",
    "They lack the skill: its base, against double the difficulty",
);

pub const fn bonus_points(name: &'static str, summary: &'static str) -> Arg<i32> {
    Arg::flag(name, "POINTS", summary).between("The bonus points", 0, MAX_POINTS as i64)
}

pub fn skill_keys() -> Vec<&'static str> {
    skills::KEYS.into()
}

/// The characteristics and the skills. Averages and a few other words can be rolled too.
pub fn faculty_keys() -> Vec<&'static str> {
    CHARACTERISTICS
        .map(|(key, _)| key)
        .into_iter()
        .chain(skills::KEYS)
        .collect()
}

pub fn armour_keys() -> Vec<&'static str> {
    ForgottenFutures::ARMOUR
        .iter()
        .map(|armour| armour.key)
        .collect()
}

/// The book's weapons and the referee's, which anyone may know of.
pub fn weapons(asking: &Asking) -> Option<Vec<Candidate>> {
    Some(
        stats::weapons::all(asking.table()?)
            .map(weapon_candidate)
            .collect(),
    )
}

pub fn weapon_candidate(weapon: Weapon) -> Candidate {
    candidate(
        &*weapon.name,
        text::weapons::describe(&weapon, &weapon.effect),
    )
}
