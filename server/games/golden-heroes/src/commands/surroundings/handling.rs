//! The `push`, `lift` and `put-down` commands (GH-STRIKE-11, GH-STRIKE-12).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal};

use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{Handling, LiftObject, PushObject, PutDown, Stat};
use crate::rules::surroundings::{handling, objects};
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::{loads, surroundings};

pub const PUSH: Verb = Verb {
    name: "push",
    takes: "NAME OBJECT...",
    flags: &[Flag::switch(
        "rolls",
        "It is free to roll, so half the Strength shifts it",
    )],
    summary: "Shove an object aside or, with more Strength, start pushing it along",
    example: "push Ironclad car --rolls",
    reads: Reads::Command(|words| {
        let order = PushObject {
            character: words.argument(0),
            object: words.rest(1),
            free_rolling: words.has("rolls"),
        };
        Ok(order.into())
    }),
};

pub const LIFT: Verb = Verb {
    name: "lift",
    takes: "NAME OBJECT...",
    flags: &[],
    summary: "Pick up an object, to carry it, throw it or shelter behind it",
    example: "lift Ironclad safe",
    reads: Reads::Command(|words| {
        let (character, object) = (words.argument(0), words.rest(1));
        Ok(LiftObject { character, object }.into())
    }),
};

pub const PUT_DOWN: Verb = Verb {
    name: "put-down",
    takes: "NAME...",
    flags: &[],
    summary: "Stop carrying, pushing or driving an object",
    example: "put-down Ironclad",
    reads: Reads::Command(|words| {
        let character = words.rest(0);
        Ok(PutDown { character }.into())
    }),
};

pub fn decide_push(cx: &mut Decision, order: &PushObject) -> Decided {
    let who = cx.character(&order.character)?;
    let object = surroundings::find_for(cx, who, &order.object)?;
    let pusher = Stats::of(cx, who);
    let along = handling::too_heavy_to_lift(pusher, &object).is_none();
    let objection = loads::too_weak(
        pusher,
        Stat::Hauling,
        &object,
        "GH-STRIKE-11",
        "push",
        |size| {
            if order.free_rolling {
                (size.to_push() + 1) / 2
            } else {
                size.to_push()
            }
        },
    );
    let does = if along {
        format!("starts pushing the {} along", object.name)
    } else {
        format!("shoves the {} aside", object.name)
    };
    exert(cx, who, objection, &does)?;
    if along {
        objects::check_room(cx, &object)?;
        handling::take_hold(cx, who, object, Handling::Pushing)?;
    }
    Ok(())
}

pub fn decide_lift(cx: &mut Decision, order: &LiftObject) -> Decided {
    let who = cx.character(&order.character)?;
    let object = surroundings::find_for(cx, who, &order.object)?;
    objects::check_room(cx, &object)?;
    let objection = handling::too_heavy_to_lift(Stats::of(cx, who), &object);
    exert(cx, who, objection, &format!("lifts the {}", object.name))?;
    handling::take_hold(cx, who, object, Handling::Carrying).map(drop)
}

pub fn decide_put_down(cx: &mut Decision, order: &PutDown) -> Decided {
    let who = cx.character(&order.character)?;
    if cx.game.surroundings.handled_by(who).is_none() {
        let message = format!("{} has hold of no object.", cx.name(who));
        return Err(forbidden("GH-STRIKE-12", message, "`lift` picks one up."));
    }
    cx.no_prompt_open()?;
    handling::let_go(cx, who);
    Ok(())
}

/// Spends the one Frame that a push or a lift takes.
fn exert(cx: &mut Decision, who: CharacterId, objection: Option<Refusal>, does: &str) -> Decided {
    let when = turn::exert(cx, who, Frames::ONE)?;
    if let Some(objection) = objection {
        cx.unless_forced(objection)?;
    }
    handling::headline(cx, who, does, &when);
    Ok(())
}
