//! Pushing, lifting and carrying objects (GH-STRIKE-11, GH-STRIKE-12).

use longbox_rules::{CharacterId, Decided, Refusal, Telling};

use super::objects;
use crate::model::sizes::Size;
use crate::model::{Checking, Decision};
use crate::proto::{Handling, Object, ObjectHandled, Stat};
use crate::rules::able;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::loads;

pub fn too_heavy_to_lift(lifter: Stats, object: &Object) -> Option<Refusal> {
    loads::too_weak(
        lifter,
        Stat::Strength,
        object,
        "GH-STRIKE-12",
        "lift",
        Size::to_lift,
    )
}

/// Has a character take hold of an object, which comes into the scene if it is new.
pub fn take_hold(
    cx: &mut Decision,
    who: CharacterId,
    object: Object,
    handling: Handling,
) -> Decided<Object> {
    let object = objects::place(cx, object)?;
    if cx.game.surroundings.handling(who, &object) != handling {
        let handled = ObjectHandled {
            character: who.0,
            object: object.id,
            handling: handling.into(),
        };
        cx.record(handled, |table| {
            let (name, doing) = (table.name(who), loads::doing(handling));
            Telling::bookkeeping([who], format!("{name} is {doing} the {}", object.name))
        });
    }
    Ok(object)
}

/// Has a character let go of an object that they hurl, if they were carrying it.
pub fn throw(cx: &mut Checking, who: CharacterId, object: &Object) {
    if cx.game.surroundings.handling(who, object) == Handling::Carrying {
        let_go(cx, who);
    }
}

pub fn let_go(cx: &mut Checking, who: CharacterId) {
    if let Some((object, handling)) = cx.game.surroundings.handled_by(who) {
        let object = object.clone();
        let handled = ObjectHandled {
            character: who.0,
            object: object.id,
            handling: Handling::Unspecified.into(),
        };
        cx.record(handled, |table| {
            let (name, doing) = (table.name(who), loads::doing(handling));
            Telling::headline([who], format!("{name} stops {doing} the {}", object.name))
        });
    }
}

/// Nobody keeps hold of anything once they could not take hold of it.
pub fn loosen_failed_grips(cx: &mut Checking) {
    let holders = cx.game.surroundings.grips.keys().copied();
    let fallen: Vec<CharacterId> = holders
        .filter(|&who| !able::can(cx, who, Deed::Handle))
        .collect();
    for who in fallen {
        let_go(cx, who);
    }
}
