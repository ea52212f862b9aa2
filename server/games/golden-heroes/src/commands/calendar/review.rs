//! The referee's review of what the heroes have been doing (GH-CAMP-03, GH-HOUSE-04).

use longbox_rules::language::{Question, Reads, Verb};

use crate::rules::calendar::review::REPORT;

pub const REVIEW: Verb = Verb {
    name: REPORT.name,
    takes: "[NAME...]",
    flags: &[],
    summary: "Show the referee each hero's ratings, DUPs and projects, and the open leads",
    example: "review",
    reads: Reads::Question(|words| Ok(Question::report(words))),
};
