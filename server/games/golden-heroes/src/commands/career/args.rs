//! Parameters that the verbs of a hero's career share.

use longbox_rules::verbs::{Arg, Asking, Candidate, candidate};

use crate::stats::career;
use crate::stats::resources::AREAS;

pub const HERO: Arg = Arg::positional("character", "NAME", "Which hero").character();
pub const HERO_PHRASE: Arg = HERO.phrase();

/// An area of a hero's means.
pub const fn area(name: &'static str, summary: &'static str) -> Arg {
    Arg::flag(name, "AREA", summary).one_of(|| AREAS.map(|(key, _)| key).into())
}

/// The projects of the hero whom the line names first. Their terms may be secret, and are left out.
pub fn projects(asking: &Asking) -> Option<Vec<Candidate>> {
    let running = &career::of(asking.table()?, asking.subject?).projects;
    Some(Vec::from_iter(
        running.iter().map(|found| candidate(&found.name, "")),
    ))
}
