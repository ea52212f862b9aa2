//! The verbs that ask for a report.

use longbox_rules::verbs::{Question, Reads, Verb};

use crate::text::reports;

pub const WEAPONS: Verb = report(
    reports::WEAPONS.name,
    "List the weapons, with their Effects and columns",
);
pub const HAZARDS: Verb = report(
    reports::HAZARDS.name,
    "List the hazards, with their Effects and columns",
);
pub const WOUND_TABLE: Verb = report(
    reports::WOUND_TABLE.name,
    "Show the wound table. The book's is missing, so most figures are house defaults; `setting` changes them",
);

const fn report(name: &'static str, summary: &'static str) -> Verb {
    Verb {
        name,
        arguments: &[],
        flags: &[],
        summary,
        example: name,
        reads: Reads::Question(|words| {
            Ok(Question::Report {
                name: words.verb().to_owned(),
                subject: String::new(),
            })
        }),
    }
}
