//! Worn and natural armour, and force fields (FA-ARM-01, FA-ARM-02).

pub mod fields;
pub mod mishaps;

use crate::figures::Figures;
use crate::proto::{Armour, ArmourKind, CharacterSheet, DamageType, Rank};

/// What the armour's own rank is called among the things that its damage can strike.
pub const OWN_RANK: &str = "armour";

pub fn has_field(sheet: &CharacterSheet) -> bool {
    has(sheet, ArmourKind::Field)
}

pub fn has(sheet: &CharacterSheet, kind: ArmourKind) -> bool {
    sheet.armour.iter().any(|armour| armour.kind() == kind)
}

/// Armour against a blunt or an edged weapon stops it whether it is held or thrown: a house default.
fn covers(armour: &Armour, damage_type: DamageType) -> bool {
    let held = match damage_type {
        DamageType::ThrownBlunt => DamageType::Blunt,
        DamageType::ThrownEdged => DamageType::Edged,
        other => other,
    };
    armour.covers.is_empty()
        || armour
            .covers()
            .any(|found| found == damage_type || found == held)
}

/// A character's best rank of one kind against a type of damage. Armour at Shift 0 is none.
pub fn rank(owner: Figures, kind: ArmourKind, damage_type: DamageType) -> Option<Rank> {
    let fitting = owner
        .sheet
        .armour
        .iter()
        .filter(|armour| armour.kind() == kind && covers(armour, damage_type));
    let best = fitting.map(Armour::rank).max()?;
    let rank = if kind == ArmourKind::Worn {
        owner.damaged(OWN_RANK, best)
    } else {
        best
    };
    (rank != Rank::Shift0).then_some(rank)
}
