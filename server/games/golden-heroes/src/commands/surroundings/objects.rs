//! The `object add` and `object remove` commands (GH-STRIKE-13, GH-ENV-05).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::shared::HIDDEN_THING;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{Decided, GameCommand, Reason, Refusal, Telling, names};

use super::vehicles::speed;
use crate::model::limits::{MAX_DEFENCE_CLASS, MAX_HITS};
use crate::model::sizes::Size;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{AddObject, Object, ObjectRemoved, RemoveObject, Vehicle};
use crate::rules::surroundings::{objects, vehicles};
use crate::stats::candidates;
use crate::stats::surroundings::{self, FIXTURES};
use crate::text::objects::secrecy;

const NAME: Arg = Arg::positional("name", "NAME", "What to call it").phrase();
const OBJECT: Arg = Arg::positional("object", "NAME", "Which object")
    .object(candidates::all_objects)
    .phrase();
const LIKE: Arg = Arg::flag(
    "like",
    "THING",
    "A Size, a weight, an example such as car, or door or wall",
)
.suggesting(things);
const HTK: Arg<i32> =
    Arg::flag("htk", "N", "The HTK that destroys it").between("HTK", 1, MAX_HITS as i64);
const DC: Arg<i32> =
    Arg::flag("dc", "N", "Its Defence Class").between("Defence Class", 1, MAX_DEFENCE_CLASS as i64);
const VEHICLE: Arg = Arg::flag(
    "vehicle",
    "ACCELERATION/TOP",
    "How it drives, in metres per Round",
)
.compound();
const SPEED: Arg<i32> = speed(Arg::flag(
    "speed",
    "METRES",
    "How far a vehicle is already going in a Round",
));

pub const ADD: Verb = Verb {
    name: "object add",
    arguments: &[NAME.parameter],
    flags: &[
        LIKE.parameter,
        HTK.parameter,
        DC.parameter,
        VEHICLE.parameter,
        SPEED.parameter,
        HIDDEN_THING.parameter,
    ],
    summary: "Put an object, a door, a wall or a vehicle in the scene",
    example: "object add vault --like door --htk 10 --dc 3",
    reads: Reads::Command(read_add),
};

pub const REMOVE: Verb = Verb {
    name: "object remove",
    arguments: &[OBJECT.parameter],
    flags: &[],
    summary: "Take an object out of the scene",
    example: "object remove vault",
    reads: Reads::Command(|words| {
        let object = words.text(&OBJECT);
        Ok(RemoveObject { object }.into())
    }),
};

/// The words that describe a new object.
fn things() -> Vec<&'static str> {
    let fixtures = FIXTURES.iter().map(|fixture| fixture.name);
    fixtures.chain(Size::examples()).collect()
}

fn read_add(words: &Words) -> Decided<Action> {
    let order = AddObject {
        name: words.text(&NAME),
        like: words.text(&LIKE),
        htk: words.get(&HTK)?,
        defence_class: words.get(&DC)?,
        vehicle: read_vehicle(words)?,
        hidden: words.has(&HIDDEN_THING),
    };
    Ok(order.into())
}

/// Reads `--vehicle 20/160` and `--speed 40`.
fn read_vehicle(words: &Words) -> Decided<Option<Vehicle>> {
    if !words.has(&VEHICLE) && !words.has(&SPEED) {
        return Ok(None);
    }
    let text = words.text(&VEHICLE);
    let (acceleration, top) = text.split_once('/').ok_or_else(|| {
        let message = "A vehicle has an acceleration and a top speed, as in `--vehicle 20/160`.";
        VEHICLE.blame(words.misused(message))
    })?;
    let number = |what, word| names::number(what, word).map_err(|no| VEHICLE.blame(no));
    Ok(Some(Vehicle {
        acceleration: number("The acceleration", acceleration)?,
        top_speed: number("The top speed", top)?,
        speed: words.value(&SPEED)?,
    }))
}

impl GameCommand<GoldenHeroes> for AddObject {
    type Plan<'a> = Object;

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let name = names::key(&names::checked_name("object", &self.name)?);
        if cx
            .game
            .surroundings
            .all_objects()
            .any(|old| old.name == name)
        {
            let message = format!("The scene already has {}.", names::shown(&name));
            let hint = "Choose another name, and say what it is with --like.";
            return Err(Refusal::new(Reason::NameTaken, message, hint));
        }
        let mut object = match self.like.as_str() {
            "" => surroundings::described(&name).map_err(|unknown| Refusal {
                hint: "Say what it is with --like: a Size, a weight, `car`, `door` or `wall`."
                    .into(),
                ..unknown
            })?,
            like => Object {
                name,
                ..surroundings::described(like)?
            },
        };
        if let Some(htk) = self.htk {
            object.htk = HTK.checked(htk)?;
        }
        if let Some(class) = self.defence_class {
            object.defence_class = DC.checked(class)?;
        }
        if let Some(vehicle) = self.vehicle {
            object.vehicle = Some(vehicles::checked(&object, vehicle)?);
        }
        object.hidden = self.hidden;
        objects::check_room(cx, &object)?;
        Ok(object)
    }

    fn apply(&self, object: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|_| {
            Telling::headline([], format!("Now in the scene: the {}", object.name))
                .seen_by(secrecy(&object))
        });
        objects::place(cx, object).map(drop)
    }
}

impl GameCommand<GoldenHeroes> for RemoveObject {
    type Plan<'a> = Object;

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let placed = (cx.game.surroundings.all_objects()).map(|object| (&object.name, object));
        names::pick("object", &self.object, placed).cloned()
    }

    fn apply(&self, object: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.record(ObjectRemoved { object: object.id }, |_| {
            Telling::headline([], format!("Gone from the scene: the {}", object.name))
                .seen_by(secrecy(&object))
        });
        Ok(())
    }
}
