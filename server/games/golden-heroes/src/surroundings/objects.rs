//! Naming objects, putting them in the scene and breaking them (GH-STRIKE-13, GH-ENV-05).

use longbox_proto::v1::Condition;
use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use super::vehicles;
use crate::harm::injury::MAX_HITS;
use crate::proto::{
    AddObject, Handling, Object, ObjectDamaged, ObjectKind, ObjectPlaced, ObjectRemoved,
    RemoveObject,
};
use crate::sizes::Size;
use crate::tables::{self, Bands};
use crate::{Decision, Table};

const MAX_OBJECTS: usize = 200;
/// Of a loose object, unless the referee gives another: the best that has no dividers.
const DEFENCE_CLASS: i32 = 6;

/// A part of a building, whose HTK is a d10 and more.
struct Fixture {
    kind: ObjectKind,
    name: &'static str,
    adds: i32,
    /// By HTK. The book gives only the ends of each scale.
    defence_class: Bands<i32>,
}

const FIXTURES: &[Fixture] = &[
    Fixture {
        kind: ObjectKind::Door,
        name: "door",
        adds: 0,
        defence_class: Bands(&[(1, 12), (3, 6), (6, 5), (9, 4)]),
    },
    Fixture {
        kind: ObjectKind::Wall,
        name: "wall",
        adds: 5,
        defence_class: Bands(&[(6, 6), (8, 5), (11, 4), (14, 3)]),
    },
];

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
        "" => described(&name).map_err(|unknown| Refusal {
            hint: "Say what it is with --like: a Size, a weight, `car`, `door` or `wall`.".into(),
            ..unknown
        })?,
        like => Object {
            name,
            ..described(like)?
        },
    };
    if let Some(htk) = order.htk {
        object.htk = checked_htk(htk)?;
    }
    if let Some(class) = order.defence_class {
        object.defence_class = Refusal::unless_within("Defence Class", class, 1, 12)?;
    }
    if let Some(vehicle) = order.vehicle {
        object.vehicle = Some(vehicles::checked(&object, vehicle)?);
    }
    check_room(cx, &object)?;
    let text = format!("The {} is in the scene", object.name);
    cx.remark(Telling::headline([], text));
    place(cx, object).map(drop)
}

pub fn decide_remove(cx: &mut Decision, order: &RemoveObject) -> Decided {
    let placed = (cx.game.surroundings.objects()).map(|object| (&object.name, object));
    let object = names::choose("object", &order.object, placed)?;
    let telling = Telling::headline([], format!("The {} leaves the scene", object.name));
    cx.record(ObjectRemoved { object: object.id }, telling);
    Ok(())
}

/// The object in the scene that `word` names, or else a new one that it describes.
pub fn find(table: &Table, word: &str) -> Decided<Object> {
    let key = names::key(word);
    let scene = &table.game.surroundings;
    if let Some(object) = scene.objects().find(|object| object.name == key) {
        return Ok(object.clone());
    }
    described(word).map_err(|unknown| match unknown.reason {
        Reason::UnknownChoice => Refusal {
            message: format!("There is no object {}.", names::shown(word)),
            hint: "Name one that `status` shows, or give a Size, a weight such as `75kg`, a thing \
                   such as `car`, or `door` or `wall`."
                .to_owned(),
            ..unknown
        },
        _ => unknown,
    })
}

/// Like [`find`], but never one that somebody other than `who` has hold of.
pub fn find_for(table: &Table, who: CharacterId, word: &str) -> Decided<Object> {
    let (found, scene) = (find(table, word)?, &table.game.surroundings);
    let namesakes = || scene.objects().filter(|object| object.name == found.name);
    let own = namesakes().find(|object| scene.handling(who, object) != Handling::Unspecified);
    match own.or_else(|| namesakes().find(|object| scene.is_free(object))) {
        Some(object) if found.id != 0 => Ok(object.clone()),
        _ => described(word).map_err(|_| {
            let message = format!("Someone else has the {}.", found.name);
            Refusal::bad_value(message, "Name another object.")
        }),
    }
}

/// A new object. A door or a wall of no stated HTK lacks its figures until it is [`completed`].
fn described(word: &str) -> Decided<Object> {
    let key = names::key(word);
    let (name, htk) = (key.split_once(':')).map_or((&*key, None), |(name, htk)| (name, Some(htk)));
    let mut object = match FIXTURES.iter().find(|fixture| fixture.name == name) {
        Some(fixture) => Object {
            name: name.to_owned(),
            kind: fixture.kind.into(),
            ..Object::default()
        },
        None => {
            let number = name.strip_prefix("size-").unwrap_or(name);
            let size = Size::read(number)?;
            if number.starts_with(char::is_alphabetic) {
                loose(number.to_owned(), size)
            } else {
                loose(format!("size-{}", size.number()), size)
            }
        }
    };
    object.vehicle = vehicles::of_the_book(&object.name);
    if let Some(htk) = htk {
        object.htk = checked_htk(names::number("HTK", htk)?)?;
    }
    Ok(object)
}

pub fn loose(name: String, size: Size) -> Object {
    Object {
        name,
        size: size.number(),
        htk: size.htk(),
        defence_class: DEFENCE_CLASS,
        ..Object::default()
    }
}

fn checked_htk(htk: i32) -> Decided<i32> {
    Refusal::unless_within("HTK", htk, 1, MAX_HITS)
}

/// Refuses if the scene cannot hold one more, and `object` is not yet in it.
pub fn check_room(table: &Table, object: &Object) -> Decided {
    if object.id != 0 || table.game.surroundings.objects().count() < MAX_OBJECTS {
        return Ok(());
    }
    let message = format!("A scene holds at most {MAX_OBJECTS} objects.");
    let hint = "`object remove` those that no longer matter.";
    Err(Refusal::new(Reason::LimitExceeded, message, hint))
}

/// Gives a door or a wall whichever of its figures it lacks (GH-ENV-05).
pub fn completed(cx: &mut Decision, mut object: Object) -> Decided<Object> {
    let Some(fixture) = FIXTURES.iter().find(|found| found.kind == object.kind()) else {
        return Ok(object);
    };
    if object.htk == 0 {
        object.htk = cx.roll(None, fixture.name, 1, 10)?.total() + fixture.adds;
    }
    if object.defence_class == 0 {
        object.defence_class = fixture.defence_class.at(object.htk);
    }
    Ok(object)
}

/// Puts an object in the scene, unless it is there. [`check_room`] comes first.
pub fn place(cx: &mut Decision, object: Object) -> Decided<Object> {
    if object.id != 0 {
        return Ok(object);
    }
    let id = cx.game.surroundings.next_id();
    let object = completed(cx, Object { id, ..object })?;
    let placed = ObjectPlaced {
        object: Some(object.clone()),
    };
    cx.record(placed, Telling::detail([], &object.name, describe(&object)));
    Ok(object)
}

/// Takes `htk` off an object, if it is in the scene. Its dividers have been allowed for.
pub fn damage(cx: &mut Decision, id: u32, htk: i32) {
    let Some(object) = cx.game.surroundings.object(id) else {
        return;
    };
    let (before, after) = (object.htk, (object.htk - htk).max(0));
    let text = match (after, object.kind()) {
        (0, ObjectKind::Unspecified) => "destroyed".to_owned(),
        (0, ObjectKind::Door) => "battered open".to_owned(),
        (0, ObjectKind::Wall) => "breached".to_owned(),
        _ if after == before => "unharmed".to_owned(),
        _ => format!("HTK {before} → {after}"),
    };
    let telling = Telling::detail([], &object.name, text);
    let damaged = ObjectDamaged {
        object: id,
        before,
        after,
    };
    cx.record(damaged, telling);
}

/// `None` for a door or a wall, which stays where it is.
pub fn size(object: &Object) -> Option<Size> {
    (object.kind() == ObjectKind::Unspecified).then(|| Size::of(object.size))
}

/// Its HTK Divider, with an attack's `change` to it; at least 1.
pub fn divider(object: &Object, change: i32) -> i32 {
    (tables::DEFENCE_HTK_DIVIDER.at(object.defence_class) + change).max(1)
}

/// `Size 7, 14 HTK, DC 6`.
pub fn describe(object: &Object) -> String {
    let size = size(object).map(|size| size.to_string());
    let hits = format!("{} HTK, DC {}", object.htk, object.defence_class);
    let parts = (size.into_iter().chain([hits])).chain(object.vehicle.map(vehicles::describe));
    parts.collect::<Vec<_>>().join(", ")
}

/// The objects, as `status` lists them.
pub fn listed(table: &Table) -> impl Iterator<Item = Condition> {
    (table.game.surroundings.objects()).map(|object| Condition {
        name: object.name.clone(),
        detail: describe(object),
    })
}
