//! A dropped object as an attack (GH-ENV-03).

use crate::model::sum::Sum;
use crate::proto::{AttackForm, Object};
use crate::stats::missiles;

/// An object at the end of a drop, and the working of its damage.
pub fn dropped(object: Object, metres: i32) -> (AttackForm, Sum) {
    let height = match metres {
        ..5 => -1,
        5.. => ((metres - 5) / 5 * 2).min(100),
    };
    missiles::by_weight(object, "height", height)
}
