//! `ranks` and `materials`.

use longbox_rules::Report;
use longbox_rules::verbs::{Question, Reads, Verb};

use crate::Faserip;
use crate::text::reports;

pub const RANKS: Verb = verb(
    &reports::RANKS,
    "Show the ranks, with their numbers and colours",
);
pub const MATERIALS: Verb = verb(&reports::MATERIALS, "Show the rank of each material");

const fn verb(report: &Report<Faserip>, summary: &'static str) -> Verb {
    Verb {
        name: report.name,
        arguments: &[],
        flags: &[],
        summary,
        example: report.name,
        reads: Reads::Question(|words| {
            let (name, subject) = (words.verb().to_owned(), String::new());
            Ok(Question::Report { name, subject })
        }),
    }
}
