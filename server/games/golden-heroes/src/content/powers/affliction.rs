//! Attacks that harm with no strike roll: those of Field Manipulation, and Psi once it has won its
//! Mental Attack. They do HTC or HTK, so force fields meet them as they would any blow
//! (GH-POW-force-field, GH-R160).

use longbox_rules::CharacterId;

use crate::model::frames::Frames;
use crate::proto::{Harm, Hits};

/// That of any attack by the superpowered which has none of its own (GH-STRIKE-02).
pub const WEAPON_CLASS: i32 = 2;

/// The harm of an Action's attack. It causes no push-back, unless it is given an impact.
pub fn harm(source: CharacterId, victim: CharacterId, damage: Hits) -> Harm {
    Harm {
        victim: victim.0,
        source: source.0,
        damage: Some(damage),
        weapon_class: Some(WEAPON_CLASS),
        half_frames: Frames::ACTION.halves(),
        ..Harm::default()
    }
}
