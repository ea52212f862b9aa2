//! The `object add` and `object remove` commands (GH-STRIKE-13, GH-ENV-05).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Reason, Refusal, Telling, names};

use crate::model::Decision;
use crate::proto::{AddObject, Object, ObjectRemoved, RemoveObject};
use crate::rules::surroundings::{objects, vehicles};
use crate::stats::surroundings;

#[rustfmt::skip]
pub const ADD: Verb = Verb {
    name: "object add",
    takes: "NAME...",
    flags: &[
        Flag::value("like", "THING", "A Size, a weight, an example such as car, or door or wall"),
        Flag::value("htk", "N", "The HTK that destroys it"),
        Flag::value("dc", "N", "Its Defence Class"),
        Flag::value("vehicle", "ACCELERATION/TOP", "How it drives, in metres per Round"),
        Flag::value("speed", "METRES", "How far a vehicle is already going in a Round"),
    ],
    summary: "Put an object, a door, a wall or a vehicle in the scene",
    example: "object add vault --like door --htk 10 --dc 3",
    reads: Reads::Command(read_add),
};

pub const REMOVE: Verb = Verb {
    name: "object remove",
    takes: "NAME...",
    flags: &[],
    summary: "Take an object out of the scene",
    example: "object remove vault",
    reads: Reads::Command(|words| {
        let object = words.rest(0);
        Ok(RemoveObject { object }.into())
    }),
};

fn read_add(words: &Words) -> Decided<Action> {
    let order = AddObject {
        name: words.rest(0),
        like: words.text("like"),
        htk: words.number("htk")?,
        defence_class: words.number("dc")?,
        vehicle: vehicles::read(words)?,
    };
    Ok(order.into())
}

pub fn decide_add(cx: &mut Decision, order: &AddObject) -> Decided {
    let name = names::key(&names::checked_name("object", &order.name)?);
    if cx.game.surroundings.objects().any(|old| old.name == name) {
        let message = format!("The scene already has {}.", names::shown(&name));
        let hint = "Choose another name, and say what it is with --like.";
        return Err(Refusal::new(Reason::NameTaken, message, hint));
    }
    let mut object = match order.like.as_str() {
        "" => surroundings::described(&name).map_err(|unknown| Refusal {
            hint: "Say what it is with --like: a Size, a weight, `car`, `door` or `wall`.".into(),
            ..unknown
        })?,
        like => Object {
            name,
            ..surroundings::described(like)?
        },
    };
    if let Some(htk) = order.htk {
        object.htk = surroundings::checked_htk(htk)?;
    }
    if let Some(class) = order.defence_class {
        object.defence_class = Refusal::unless_within("Defence Class", class, 1, 12)?;
    }
    if let Some(vehicle) = order.vehicle {
        object.vehicle = Some(vehicles::checked(&object, vehicle)?);
    }
    objects::check_room(cx, &object)?;
    let text = format!("The {} is in the scene", object.name);
    cx.remark(Telling::headline([], text));
    objects::place(cx, object).map(drop)
}

pub fn decide_remove(cx: &mut Decision, order: &RemoveObject) -> Decided {
    let placed = (cx.game.surroundings.objects()).map(|object| (&object.name, object));
    let object = names::choose("object", &order.object, placed)?;
    let telling = Telling::headline([], format!("The {} leaves the scene", object.name));
    cx.record(ObjectRemoved { object: object.id }, telling);
    Ok(())
}
