//! Attacking an object, to destroy it or to tear off a part (GH-STRIKE-13, GH-ENV-05).

use super::objects;
use crate::model::forms;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, Object, Quality, Stat};

/// What is left of `htk` from `form` after an object's Defence Class.
pub fn harm_to(object: &Object, form: &AttackForm, htk: i32) -> i32 {
    divider(object, form).map_or(0, |by| htk / by)
}

/// What an object divides the HTK of `form` by; `None` if it stops it all (GH-DMG-02, GH-DMG-03).
pub fn divider(object: &Object, form: &AttackForm) -> Option<i32> {
    let weak = form.weapon_class <= 1 || forms::has_quality(form, Quality::BulletOrKnife);
    if weak && object.defence_class <= 4 {
        return None;
    }
    if forms::has_quality(form, Quality::IgnoresDividers) {
        return Some(1);
    }
    let mut change = Sum::default();
    change.include(Stat::HtkDivider, &form.modifiers);
    Some(objects::divider(object, change.total()))
}
