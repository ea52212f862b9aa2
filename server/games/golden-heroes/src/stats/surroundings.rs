//! Finding the object that a name stands for, and its size and speed.

use longbox_rules::{CharacterId, Decided, Reason, Refusal, names};

use crate::model::Table;
use crate::model::limits::MAX_HITS;
use crate::model::sizes::Size;
use crate::model::tables::Bands;
use crate::proto::{Handling, Object, ObjectKind, Stat, Vehicle};
use crate::stats::derive::Stats;

/// Of a loose object, unless the referee gives another: the best that has no dividers.
const DEFENCE_CLASS: i32 = 6;
/// The one example whose Defence Class the book gives (GH-ENV-06).
const TANK_DEFENCE_CLASS: i32 = 3;

/// A part of a building, whose HTK is a d10 and more.
pub struct Fixture {
    pub kind: ObjectKind,
    pub name: &'static str,
    pub adds: i32,
    /// By HTK. The book gives only the ends of each scale.
    pub defence_class: Bands<i32>,
}

pub const FIXTURES: &[Fixture] = &[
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

/// The object in the scene that `word` names, or else a new one that it describes.
pub fn find(table: &Table, word: &str) -> Decided<Object> {
    let key = names::key(word);
    let scene = &table.game.surroundings;
    if let Some(object) = scene.objects().find(|object| object.name == key) {
        return Ok(object.clone());
    }
    let by_part = |unknown| {
        let placed = scene.objects().map(|object| (&object.name, object));
        match names::pick("object", word, placed) {
            Err(refusal) if refusal.reason != Reason::AmbiguousName => Err(unknown),
            picked => picked.cloned(),
        }
    };
    // A description comes first: `car` is any car, though there be a police car.
    described(word)
        .or_else(by_part)
        .map_err(|unknown| {
            match unknown.reason {
        Reason::UnknownChoice => Refusal {
            message: format!("There is no object {}.", names::shown(word)),
            hint: "Name one that `status` shows, or give a Size, a weight such as `75kg`, a thing \
                   such as `car`, or `door` or `wall`."
                .to_owned(),
            ..unknown
        },
        _ => unknown,
    }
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

/// A new object. A door or a wall of no stated HTK lacks its figures until it is completed.
pub fn described(word: &str) -> Decided<Object> {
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
    object.vehicle = of_the_book(&object.name);
    if object.name == "tank" {
        object.defence_class = TANK_DEFENCE_CLASS;
    }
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

pub fn checked_htk(htk: i32) -> Decided<i32> {
    Refusal::unless_within("HTK", htk, 1, MAX_HITS)
}

/// `None` for a door or a wall, which stays where it is.
pub fn size(object: &Object) -> Option<Size> {
    (object.kind() == ObjectKind::Unspecified).then(|| Size::of(object.size))
}

/// The one vehicle that the book gives figures for.
pub fn of_the_book(name: &str) -> Option<Vehicle> {
    (name == "sports-car").then_some(Vehicle {
        acceleration: 20,
        top_speed: 160,
        speed: 0,
    })
}

/// How far a vehicle goes in each of its driver's Frames.
pub fn per_frame(driver: Stats, object: &Object) -> i32 {
    share(driver, object.vehicle.unwrap_or_default().speed)
}

pub fn share(driver: Stats, speed: i32) -> i32 {
    speed / driver.get(Stat::Frames).max(1)
}
