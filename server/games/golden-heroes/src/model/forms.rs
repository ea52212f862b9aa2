//! What can be read off an attack's form, and the plainest weapons and dice.

use crate::model::frames::Frames;
use crate::proto::{AttackClass, AttackForm, DamageDice, HoldKind, Quality};

/// What everyone can attack with.
pub const FIST: &str = "fist";
pub const FOOT: &str = "foot";

pub const fn d6(count: u32, adds: i32) -> DamageDice {
    DamageDice {
        count,
        sides: 6,
        adds,
    }
}

pub fn has_quality(form: &AttackForm, quality: Quality) -> bool {
    form.qualities.contains(&quality.into())
}

/// Whether Strength counts in it: a blow by muscle, or any hold but a stunner's touch.
pub fn takes_strength(form: &AttackForm) -> bool {
    has_quality(form, Quality::Muscle)
        || form
            .grip
            .is_some_and(|grip| grip.kind() != HoldKind::Contact)
}

/// Makes a melee attack as hard to parry as `class`, unless it is harder already.
pub fn raise_class(form: &mut AttackForm, class: AttackClass) {
    // The melee classes are numbered from the hardest.
    form.attack_class = form.attack_class.min(class.into());
}

pub fn time(form: &AttackForm) -> Frames {
    Frames::from_halves(form.half_frames)
}
