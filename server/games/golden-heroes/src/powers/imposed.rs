//! States that an effect imposes and that need a power's hooks. No sheet can hold one.

use super::arts::hallucination;
use super::{Power, magic, psi};
use crate::proto::{HeldPower, PowerState};

pub const ALL: &[Power] = &[
    hallucination::CONCENTRATING,
    magic::astral::ASTRAL,
    magic::hypnosis::HYPNOTISED,
    magic::restraint::RESTRAINED,
    psi::control::CONTROLLED,
];

/// Grade 1 of any power or state, at work, for an effect to grant.
pub fn held(key: &str) -> HeldPower {
    HeldPower {
        name: key.to_owned(),
        grade: 1,
        state: PowerState::On.into(),
        ..HeldPower::default()
    }
}
