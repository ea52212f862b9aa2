//! Attacks that harm with no strike roll: those of Field Manipulation, and Psi once it has won its
//! Mental Attack. They do HTC or HTK, so force fields meet them as they would any blow
//! (GH-POW-force-field, GH-R66).

use longbox_rules::{CharacterId, Decided};

use crate::model::Decision;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, Harm, Hits};
use crate::rules::attack::damage::{self, Onto};

/// That of any attack by the superpowered which has none of its own (GH-STRIKE-02).
pub const WEAPON_CLASS: i32 = 2;

/// Rolls a form's dice, to which no Damage Modifier is added.
pub fn roll(cx: &mut Decision, source: CharacterId, form: &AttackForm) -> Decided<Hits> {
    damage::roll(cx, source, form, "damage", (&Sum::default(), Onto::Htc))
}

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
