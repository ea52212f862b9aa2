//! The values that a form or a completion offers for a parameter. Each list holds only what its
//! viewer may know.

use longbox_rules::verbs::{Asking, Candidate, candidate};

use crate::model::{GoldenHeroes, Table};
use crate::stats::derive::Stats;
use crate::stats::{arsenal, movement, weapons};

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

/// The objects in the scene.
pub fn objects(asking: &Asking) -> Option<Vec<Candidate>> {
    let objects = table(asking)?.game.surroundings.objects();
    Some(objects.map(|object| candidate(&object.name, "")).collect())
}
