//! The answers to an attack (FA-FEAT-04, FA-ARM-03, FA-DMG-05).

use super::abilities;
use crate::proto::{Ability, DamageType};

pub const TOPIC: &str = "defence";

/// What can be rolled with.
pub const ROLLABLE: [DamageType; 3] = [
    DamageType::Force,
    DamageType::Blunt,
    DamageType::ThrownBlunt,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    Ability(Ability),
    Armour,
    Power,
    RollWithBlow,
    /// None at all.
    Take,
}

impl Defence {
    /// Those that are rolled, in the order that they are offered.
    pub fn rolled() -> impl Iterator<Item = Self> {
        let abilities = abilities::ALL.map(|(ability, ..)| Self::Ability(ability));
        abilities
            .into_iter()
            .chain([Self::Armour, Self::Power, Self::RollWithBlow])
    }

    /// As it is typed and stored.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Ability(ability) => abilities::key(ability),
            Self::Armour => "armour",
            Self::Power => "power",
            Self::RollWithBlow => "roll-with-blow",
            Self::Take => "take",
        }
    }

    /// A word that names nothing to roll is no defence.
    pub fn named(key: &str) -> Self {
        Self::rolled()
            .find(|defence| defence.key() == key)
            .unwrap_or(Self::Take)
    }
}
