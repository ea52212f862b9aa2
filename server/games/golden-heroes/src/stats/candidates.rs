//! The values that a form or a completion offers for a parameter. Each list holds only what its
//! viewer may know.

use longbox_rules::verbs::{Asking, Candidate, candidate};

use crate::model::{GoldenHeroes, Table};
use crate::proto::Object;
use crate::stats::derive::Stats;
use crate::stats::{arsenal, movement, surroundings, weapons};

fn table<'a>(asking: &Asking<'a>) -> Option<&'a Table> {
    asking.table::<GoldenHeroes>()
}

/// The character whom the line is about, if the viewer may see their sheet.
pub fn subject<'a>(asking: &Asking<'a>) -> Option<Stats<'a>> {
    Some(Stats::of(table(asking)?, asking.subject?))
}

/// The subject's own attacks, then the book's weapons.
pub fn attacks(asking: &Asking) -> Option<Vec<Candidate>> {
    let own = subject(asking).map(arsenal::of).unwrap_or_default();
    let own = own.iter().map(|form| candidate(&form.name, ""));
    Some(
        own.chain(weapons::keywords().map(|key| candidate(key, "")))
            .collect(),
    )
}

/// The subject's ways of moving.
pub fn ways(asking: &Asking) -> Option<Vec<Candidate>> {
    let ways = movement::ways(subject(asking)?);
    Some(ways.iter().map(|way| candidate(way.name, "")).collect())
}

/// What the subject can attack with, then what they might throw.
pub fn attacks_or_objects(asking: &Asking) -> Option<Vec<Candidate>> {
    Some([attacks(asking)?, loose_objects(asking)?].concat())
}

/// The objects in the scene, which are in plain sight.
pub fn objects(asking: &Asking) -> Option<Vec<Candidate>> {
    objects_that(asking, |_| true)
}

/// The objects, with any hidden ones. A player's table has none of those.
pub fn all_objects(asking: &Asking) -> Option<Vec<Candidate>> {
    let objects = table(asking)?.game.surroundings.all_objects();
    Some(objects.map(|object| candidate(&object.name, "")).collect())
}

/// The objects other than doors and walls.
pub fn loose_objects(asking: &Asking) -> Option<Vec<Candidate>> {
    objects_that(asking, |object| surroundings::size(object).is_some())
}

/// The objects that can be driven.
pub fn vehicles(asking: &Asking) -> Option<Vec<Candidate>> {
    objects_that(asking, |object| object.vehicle.is_some())
}

fn objects_that(asking: &Asking, suit: fn(&Object) -> bool) -> Option<Vec<Candidate>> {
    let objects = table(asking)?.game.surroundings.objects();
    let suited = objects.filter(|object| suit(object));
    Some(suited.map(|object| candidate(&object.name, "")).collect())
}
