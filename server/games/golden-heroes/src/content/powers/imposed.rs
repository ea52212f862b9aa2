//! States that an effect imposes and that need a power's hooks. No sheet can hold one.

use crate::content::powers::arts::entranced;
use crate::content::powers::magic::{astral, conjuring, hypnosis, restraint};
use crate::content::powers::mass_other;
use crate::content::powers::psi::control;
use crate::stats::hooks::power::Power;

pub const ALL: &[Power] = &[
    astral::ASTRAL,
    conjuring::WINGS,
    mass_other::BURDENED,
    mass_other::BLACKED_OUT,
    hypnosis::HYPNOTISED,
    entranced::ENTRANCED,
    restraint::RESTRAINED,
    control::CONTROLLED,
];
