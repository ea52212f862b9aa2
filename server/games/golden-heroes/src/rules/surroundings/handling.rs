//! Pushing, lifting and carrying objects (GH-STRIKE-11, GH-STRIKE-12).

use longbox_rules::{CharacterId, Decided, Refusal, Telling};

use super::objects;
use crate::model::harm::HarmInFlight;
use crate::model::sizes::Size;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Condition, Handling, Object, ObjectHandled, Stat};
use crate::rules::able;
use crate::rules::movement::carrying;
use crate::rules::pipeline::Stage;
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
        carrying::pick_up(cx, who, object.id, handling);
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
        if handling == Handling::Carrying {
            carrying::set_down(cx, who, object.id);
        }
    }
}

/// Whether a character has hold of something that stays behind if they are moved (GH-R80).
fn is_tied_to_the_spot(table: &Table, who: CharacterId) -> bool {
    let handled = table.game.surroundings.handled_by(who);
    handled.is_some_and(|(_, handling)| handling != Handling::Carrying)
}

/// Has a character who is suddenly elsewhere stop driving or pushing.
pub fn leave_behind(cx: &mut Checking, who: CharacterId) {
    if is_tied_to_the_spot(cx, who) {
        let_go(cx, who);
    }
}

pub const KNOCKED_AWAY: Stage<HarmInFlight> = Stage {
    due: |table, harm| harm.pushed_back.is_some() && is_tied_to_the_spot(table, harm.victim),
    run: |cx, harm| {
        let_go(cx, harm.victim);
        Ok(())
    },
    asks: None,
};

/// Nobody keeps hold of anything that they could not take hold of, or drives or pushes once off
/// their feet.
pub fn loosen_failed_grips(cx: &mut Checking) {
    for who in Vec::from_iter(cx.game.surroundings.grips.keys().copied()) {
        let holder = cx.game.character(who);
        if !able::can(cx, who, Deed::Handle) {
            let_go(cx, who);
        } else if holder.is(Condition::Prone) || cx.game.surroundings.falls.contains_key(&who) {
            leave_behind(cx, who);
        }
    }
}
