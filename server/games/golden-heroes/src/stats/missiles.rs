//! Objects as attacks: thrown (GH-STRIKE-12, GH-WPN-06) or driven.

use longbox_rules::Refusal;

use crate::forbidden;
use crate::model::forms::{self, d6};
use crate::model::frames::Frames;
use crate::model::sizes::Size;
use crate::model::sum::{Sum, modifier};
use crate::proto::{AttackClass, AttackForm, Handling, Object, Quality, Stat};
use crate::stats::derive::Stats;
use crate::stats::{loads, surroundings, weapons};

/// The Weapon Class that the book gives the roll to get clear of a vehicle.
pub const HAZARD_CLASS: i32 = 2;
/// The speed, in metres per Round, at which a vehicle does no more and no less than its Size.
const EVEN_SPEED: i32 = 20;

/// Whether it can hit several, and is too much for a small missile to turn aside (GH-RESP-07).
pub fn is_large(object: &Object) -> bool {
    Size::of(object.size) > Size::PERSON
}

/// The attack that a character can make with what they are carrying or driving.
pub fn in_hand(owner: Stats) -> Option<AttackForm> {
    let (object, _) = owner.table.game.surroundings.handled_by(owner.who)?;
    form(owner, object.clone()).filter(|form| objection(owner, form).is_none())
}

/// The attack that a character would make with the object that `word` names or describes.
pub fn named(owner: Stats, word: &str) -> Option<AttackForm> {
    form(
        owner,
        surroundings::find_for(owner.table, owner.who, word).ok()?,
    )
}

/// Why a character cannot attack or parry with `form`, if it is an object.
pub fn objection(owner: Stats, form: &AttackForm) -> Option<Refusal> {
    let object = form.object.as_ref()?;
    if !forms::has_quality(form, Quality::RunsOver) {
        return loads::too_heavy_to_throw(owner, object);
    }
    (object.vehicle?.speed == 0).then(|| {
        let message = format!("Nothing is moving the {}.", object.name);
        forbidden("GH-ENV-07", message, "`drive` it first.")
    })
}

fn form(owner: Stats, object: Object) -> Option<AttackForm> {
    let handling = owner.table.game.surroundings.handling(owner.who, &object);
    if handling == Handling::Driving {
        let speed = object.vehicle?.speed;
        return Some(AttackForm {
            weapon_class: owner.get(Stat::WeaponClass).max(HAZARD_CLASS),
            half_frames: Frames::ONE.halves(),
            range: surroundings::share(owner, speed),
            ..driven(object, speed).0
        });
    }
    let size = Size::of(object.size);
    // Strength adds nothing to a missile of under 1 kg (GH-WPN-06).
    let like = match size.number() {
        0 => "stone",
        _ => "hurled-concussive",
    };
    let mut form = weapons::form(owner, like)?;
    form.range = size.range(owner.get(Stat::Strength));
    if handling == Handling::Carrying {
        // Lifting it was the first Frame of the Action.
        form.half_frames = Frames::ONE.halves();
    }
    Some(made_of(object, form))
}

/// A vehicle at `speed` metres per Round, and the working of its damage.
pub fn driven(object: Object, speed: i32) -> (AttackForm, Sum) {
    let bonus = match speed - EVEN_SPEED {
        over @ 0.. => over / 2,
        under => under * 2,
    };
    let (mut form, damage) = by_weight(object, "speed", bonus);
    // It counts as hurled only for a parry, so its Size does not hinder a dodge.
    form.modifiers.clear();
    form.push_qualities(Quality::RunsOver);
    (form, damage)
}

/// The Strength that would throw it, and a bonus: half as HTC, rounded up, and the rest as HTK.
pub fn by_weight(object: Object, cause: &'static str, bonus: i32) -> (AttackForm, Sum) {
    let mut damage = Sum::of("weight", Size::of(object.size).to_throw());
    damage.add(cause, bonus);
    damage.floor("limit", 0);
    let htk = damage.total() / 2;
    let form = AttackForm {
        attack_class: AttackClass::Hurled.into(),
        weapon_class: HAZARD_CLASS,
        half_frames: Frames::ACTION.halves(),
        htc: Some(d6(0, damage.total() - htk)),
        htk: Some(d6(0, htk)),
        qualities: vec![Quality::Concussive.into()],
        ..AttackForm::default()
    };
    (made_of(object, form), damage)
}

fn made_of(object: Object, mut form: AttackForm) -> AttackForm {
    // GH-RESP-04
    let bulk = (object.size / 5).cast_signed();
    form.modifiers
        .extend((bulk > 0).then(|| modifier("Size", Stat::Dodge, -bulk)));
    if is_large(&object) {
        form.push_qualities(Quality::Burst);
    }
    form.name.clone_from(&object.name);
    form.object = Some(object);
    form
}
