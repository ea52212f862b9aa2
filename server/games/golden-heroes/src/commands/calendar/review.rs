//! The referee's review of what the heroes have been doing (GH-CAMP-03, GH-HOUSE-04).

use longbox_rules::verbs::{Arg, Question, Reads, Verb};

use crate::rules::calendar::review::REPORT;

const HERO: Arg = Arg::positional("character", "NAME", "One hero, if not all")
    .character()
    .phrase()
    .optional();

pub const REVIEW: Verb = Verb {
    name: REPORT.name,
    arguments: &[HERO.parameter],
    flags: &[],
    summary: "Show the referee each hero's ratings, DUPs and projects, and the open leads",
    example: "review",
    reads: Reads::Question(|words| Ok(Question::report(words, &HERO))),
};
