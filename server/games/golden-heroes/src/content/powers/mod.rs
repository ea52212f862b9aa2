//! Superpowers. Each is one [`Power`] in a file of its own, and one line of [`ALL`].

pub mod affliction;
pub mod agility;
pub mod animal;
pub mod armour;
pub mod arts;
pub mod chameleon;
pub mod claws;
pub mod cybernetics;
pub mod energy_attack;
pub mod energy_immunity;
pub mod energy_reflection;
pub mod extras;
pub mod field_manipulation;
pub mod flight;
pub mod force_field;
pub mod growth;
pub mod health;
pub mod heightened_senses;
pub mod imposed;
pub mod intangibility;
pub mod intuition;
pub mod invisibility;
pub mod larger;
pub mod leaping;
pub mod magic;
pub mod martial_arts;
pub mod mass_other;
pub mod mass_self;
pub mod overlooked;
pub mod precision;
pub mod probability;
pub mod probability_luck;
pub mod psi;
pub mod rating;
pub mod reactions;
pub mod replication;
pub mod shapechange;
pub mod shrink;
pub mod sidekick;
pub mod skills;
pub mod solidify;
pub mod speed;
pub mod strength;
pub mod stretch;
pub mod stunner;
pub mod table;
pub mod teleport;
pub mod tough_skin;
pub mod vehicle;
pub mod vigour;
pub mod wallcrawling;
pub mod weapon_skill;
pub mod weather;

use crate::content::powers::cybernetics::{
    arm, booster, brain, controller, glider, hypnosis, simulator, weapon,
};
use crate::stats::hooks::power::Power;

/// Every power, by the name of its file. Lists that players see keep this order.
pub const ALL: &[Power] = &[
    agility::POWER,
    animal::COILS,
    animal::POUNCE,
    armour::POWER,
    chameleon::POWER,
    claws::POWER,
    cybernetics::HOLOGRAM,
    cybernetics::POWER,
    arm::POWER,
    booster::POWER,
    brain::POWER,
    controller::POWER,
    glider::POWER,
    hypnosis::POWER,
    simulator::POWER,
    weapon::POWER,
    energy_attack::POWER,
    energy_immunity::POWER,
    energy_reflection::POWER,
    field_manipulation::POWER,
    flight::POWER,
    force_field::POWER,
    growth::POWER,
    health::POWER,
    heightened_senses::POWER,
    intangibility::POWER,
    intuition::POWER,
    invisibility::POWER,
    larger::POWER,
    leaping::POWER,
    magic::POWER,
    martial_arts::POWER,
    mass_other::POWER,
    mass_self::POWER,
    precision::POWER,
    probability::POWER,
    probability_luck::POWER,
    psi::POWER,
    reactions::POWER,
    replication::POWER,
    shapechange::POWER,
    shrink::POWER,
    sidekick::POWER,
    skills::POWER,
    solidify::POWER,
    speed::POWER,
    strength::POWER,
    teleport::POWER,
    stretch::POWER,
    stunner::POWER,
    tough_skin::POWER,
    vehicle::POWER,
    vigour::POWER,
    wallcrawling::POWER,
    weapon_skill::POWER,
    weather::POWER,
];
