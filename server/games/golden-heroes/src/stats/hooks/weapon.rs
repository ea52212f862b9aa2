//! What a weapon is.

use crate::model::frames::Frames;
use crate::proto::{AttackClass, DamageDice, Quality, Stat};

/// What a weapon of the book does, whoever holds it.
pub struct Weapon {
    pub class: AttackClass,
    pub time: Frames,
    pub htc: DamageDice,
    pub htk: DamageDice,
    /// The Weapon Class that it has even in untrained hands.
    pub least_weapon_class: i32,
    /// In metres; 0 for arm's length.
    pub range: i32,
    /// It goes 2 m further for each full 5 points of Strength over 15.
    pub range_by_strength: bool,
    /// Its type of energy; empty for none.
    pub energy: &'static str,
    pub qualities: &'static [Quality],
    pub modifiers: &'static [(Stat, i32)],
}
