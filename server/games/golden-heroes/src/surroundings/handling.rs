//! Pushing, lifting and carrying objects (GH-STRIKE-11, GH-STRIKE-12).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Sheet, Telling};

use super::{objects, vehicles};
use crate::figures::Figures;
use crate::proto::{Handling, LiftObject, Object, ObjectHandled, PushObject, PutDown, Stat};
use crate::sizes::Size;
use crate::sum::Sum;
use crate::time::{Frames, turn};
use crate::{Decision, forbidden};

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
    let object = objects::find_for(cx, who, &order.object)?;
    let pusher = Figures::of(cx, who);
    let along = too_heavy_to_lift(pusher, &object).is_none();
    let objection = too_weak(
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
        take_hold(cx, who, object, Handling::Pushing)?;
    }
    Ok(())
}

pub fn decide_lift(cx: &mut Decision, order: &LiftObject) -> Decided {
    let who = cx.character(&order.character)?;
    let object = objects::find_for(cx, who, &order.object)?;
    objects::check_room(cx, &object)?;
    let objection = too_heavy_to_lift(Figures::of(cx, who), &object);
    exert(cx, who, objection, &format!("lifts the {}", object.name))?;
    take_hold(cx, who, object, Handling::Carrying).map(drop)
}

pub fn decide_put_down(cx: &mut Decision, order: &PutDown) -> Decided {
    let who = cx.character(&order.character)?;
    if cx.game.surroundings.handled_by(who).is_none() {
        let message = format!("{} has hold of no object.", cx.name(who));
        return Err(forbidden("GH-STRIKE-12", message, "`lift` picks one up."));
    }
    cx.no_prompt_open()?;
    let_go(cx, who);
    Ok(())
}

/// Spends the one Frame that a push or a lift takes.
fn exert(cx: &mut Decision, who: CharacterId, objection: Option<Refusal>, does: &str) -> Decided {
    let when = turn::exert(cx, who, Frames::ONE)?;
    if let Some(objection) = objection {
        cx.unless_forced(objection)?;
    }
    headline(cx, who, does, &when);
    Ok(())
}

/// Says what a character `does`. Only those who see their sheet are told `when`.
pub fn headline(cx: &mut Decision, who: CharacterId, does: &str, when: &str) {
    let text = format!("{} {does}", cx.name(who));
    let telling = Telling::headline([who], format!("{text}{when}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text);
    cx.remark(telling);
}

pub fn too_heavy_to_lift(lifter: Figures, object: &Object) -> Option<Refusal> {
    too_weak(
        lifter,
        Stat::Strength,
        object,
        "GH-STRIKE-12",
        "lift",
        Size::to_lift,
    )
}

pub fn too_heavy_to_throw(thrower: Figures, object: &Object) -> Option<Refusal> {
    too_weak(
        thrower,
        Stat::Strength,
        object,
        "GH-STRIKE-12",
        "throw",
        Size::to_throw,
    )
}

fn too_weak(
    mover: Figures,
    strength: Stat,
    object: &Object,
    rule: &str,
    verb: &str,
    needs: impl Fn(Size) -> i32,
) -> Option<Refusal> {
    let Some(size) = objects::size(object) else {
        let message = format!("The {} is fixed in place.", object.name);
        return Some(forbidden(
            rule,
            message,
            "`smash --part` tears off a piece.",
        ));
    };
    let (needed, strength) = (needs(size), mover.get(strength));
    (strength < needed).then(|| {
        let message = format!(
            "It takes Strength {needed} to {verb} the {} ({size}), and {} has {strength}.",
            object.name,
            mover.table.name(mover.who)
        );
        forbidden(rule, message, "`sheet` shows the largest Size they can.")
    })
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
        let text = format!(
            "{} is {} the {}",
            cx.name(who),
            doing(handling),
            object.name
        );
        let handled = ObjectHandled {
            character: who.0,
            object: object.id,
            handling: handling.into(),
        };
        cx.record(handled, Telling::bookkeeping([who], text));
    }
    Ok(object)
}

/// Has a character let go of an object that they hurl, if they were carrying it.
pub fn throw(cx: &mut Decision, who: CharacterId, object: &Object) {
    if cx.game.surroundings.handling(who, object) == Handling::Carrying {
        let_go(cx, who);
    }
}

fn let_go(cx: &mut Decision, who: CharacterId) {
    if let Some((object, handling)) = cx.game.surroundings.handled_by(who) {
        let (name, doing) = (cx.name(who), doing(handling));
        let telling = Telling::headline([who], format!("{name} stops {doing} the {}", object.name));
        let handled = ObjectHandled {
            character: who.0,
            object: object.id,
            handling: Handling::Unspecified.into(),
        };
        cx.record(handled, telling);
    }
}

/// Nobody keeps hold of anything once they are down.
pub fn loosen_failed_grips(cx: &mut Decision) {
    let holders = cx.game.surroundings.grips.keys().copied();
    let fallen: Vec<CharacterId> = holders
        .filter(|&who| cx.game.character(who).is_down())
        .collect();
    for who in fallen {
        let_go(cx, who);
    }
}

pub fn doing(handling: Handling) -> &'static str {
    match handling {
        Handling::Unspecified | Handling::Carrying => "carrying",
        Handling::Pushing => "pushing",
        Handling::Driving => "driving",
    }
}

/// A load too heavy to throw halves Move, and a driver moves as the vehicle does (GH-ENV-06).
pub fn modify(mover: Figures, stat: Stat, sum: &mut Sum) {
    if stat != Stat::Move {
        return;
    }
    match mover.table.game.surroundings.handled_by(mover.who) {
        Some((vehicle, Handling::Driving)) => {
            *sum = Sum::of("driving", vehicles::per_frame(mover, vehicle));
        }
        Some((load, handling)) if mover.get(Stat::Strength) < Size::of(load.size).to_throw() => {
            sum.cap(doing(handling), sum.total() / 2);
        }
        _ => {}
    }
}

/// The largest Size that a character can push, lift and throw.
pub fn sheet(owner: Figures, sheet: &mut Sheet) {
    let mut show = |key, label, strength, needs: fn(Size) -> i32| match Size::all()
        .rfind(|&size| needs(size) <= owner.get(strength))
    {
        Some(size) => sheet.derived(key, label, size.number(), size.weight()),
        None => sheet.field(key, label, "none"),
    };
    show("pushes", "Pushes Size", Stat::Hauling, Size::to_push);
    show("lifts", "Lifts Size", Stat::Strength, Size::to_lift);
    show("throws", "Throws Size", Stat::Strength, Size::to_throw);
}
