//! Attacking an object, to destroy it or to tear off a part (GH-STRIKE-13, GH-ENV-05).

use super::objects;
use crate::model::forms;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, Object, Quality, Stat};

/// What is left of `htk` from `form` after an object's Defence Class, and the working (GH-DMG-02,
/// GH-DMG-03).
pub fn harm_to(object: &Object, form: &AttackForm, htk: i32) -> (i32, String) {
    let class = object.defence_class;
    let weak = form.weapon_class <= 1 || forms::has_quality(form, Quality::BulletOrKnife);
    if weak && class <= 4 {
        return (0, format!("DC {class} stops the HTK of such an attack"));
    }
    let mut change = Sum::default();
    change.include(Stat::HtkDivider, &form.modifiers);
    let by = if forms::has_quality(form, Quality::IgnoresDividers) {
        1
    } else {
        objects::divider(object, change.total())
    };
    (htk / by, format!("{htk} HTK ÷ {by} = {}", htk / by))
}
