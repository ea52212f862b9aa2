//! The verbs about a campaign itself: its history, its seats and its dice.

use longbox_proto::v1::reveal::Secret;
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{
    AddBookmark, ChangeSeat, CutDice, Reveal, RevealDice, RevokeSeat, SeatTies, Undo, Viewpoint,
};

use super::{Flag, Lookup, Reads, Verb, Words};
use crate::{Refusal, names};

pub(super) const GROUPS: &[(&str, &[Verb])] = &[
    ("History", HISTORY),
    ("Seats", SEATS),
    ("Trusting the dice", DICE),
];

const HISTORY: &[Verb] = &[
    Verb {
        name: "undo",
        takes: "[COUNT]",
        flags: &[Flag::switch(
            "action",
            "Count a command and the answers to its prompts as one",
        )],
        summary: "Take back the latest commands",
        example: "undo --action",
        reads: Reads::Command(|words| {
            let count = match words.arguments() {
                [count] => {
                    Refusal::unless_within("The count", names::number("The count", count)?, 1, 100)?
                }
                _ => 0,
            };
            Ok(Undo {
                count,
                whole_action: words.has("action"),
            }
            .into())
        }),
    },
    Verb {
        name: "reveal",
        takes: "WHAT...",
        flags: &[],
        summary: "Show everyone a hidden character (by name), or a secret roll or note (by revision)",
        example: "reveal 12",
        reads: Reads::Command(|words| {
            let what = words.rest(0);
            let secret = revision(&what).map_or(Secret::Character(what), Secret::Revision);
            Ok(Reveal {
                secret: Some(secret),
            }
            .into())
        }),
    },
    Verb {
        name: "why",
        takes: "NAME... FIELD",
        flags: &[],
        summary: "List the events that brought a value to where it is",
        example: "why Mira conditions",
        reads: Reads::Lookup(|words| {
            let (character, field) = words.rest_and_last();
            Lookup::Changes { character, field }
        }),
    },
    Verb {
        name: "bookmark",
        takes: "NAME...",
        flags: &[],
        summary: "Name this moment for --at; everyone sees the name",
        example: "bookmark before the vault",
        reads: Reads::Command(|words| {
            Ok(AddBookmark {
                name: words.rest(0),
            }
            .into())
        }),
    },
    Verb {
        name: "bookmarks",
        takes: "",
        flags: &[],
        summary: "List the bookmarks",
        example: "",
        reads: Reads::Lookup(|_| Lookup::Bookmarks),
    },
];

const SEATS: &[Verb] = &[
    Verb {
        name: "seats",
        takes: "",
        flags: &[],
        summary: "List who has a seat",
        example: "",
        reads: Reads::Lookup(|_| Lookup::Seats),
    },
    Verb {
        name: "seat",
        takes: "SEAT...",
        flags: &[
            Flag::value("plays", "NAME...", "A character that the player plays"),
            Flag::value("side", "SIDE...", "A side whose sheets the seat sees"),
            Flag::value("for", "SEAT...", "A seat that the bridge speaks for"),
            Flag::switch("none", "Leave the seat with no ties"),
        ],
        summary: "Replace a seat's characters, sides or speakers",
        example: "seat Ann --plays Mira --plays Tomcat",
        reads: Reads::Command(|words| {
            let ties = SeatTies {
                characters: words.all("plays"),
                sides: words.all("side"),
                speaks_for: words.all("for"),
            };
            if (ties == SeatTies::default()) != words.has("none") {
                return Err(words.misused(
                    "Give the seat's ties with --plays, --side or --for, or else --none.",
                ));
            }
            Ok(ChangeSeat {
                seat: words.rest(0),
                ties: Some(ties),
            }
            .into())
        }),
    },
    Verb {
        name: "revoke",
        takes: "SEAT...",
        flags: &[],
        summary: "Take a seat away, and end its open streams",
        example: "revoke Ann",
        reads: Reads::Command(|words| {
            Ok(RevokeSeat {
                seat: words.rest(0),
            }
            .into())
        }),
    },
];

const DICE: &[Verb] = &[
    Verb {
        name: "dice cut",
        takes: "TEXT...",
        flags: &[],
        summary: "Mix your own words into every later server roll",
        example: "dice cut marmalade at midnight",
        reads: Reads::Command(|words| {
            Ok(CutDice {
                text: words.rest(0),
            }
            .into())
        }),
    },
    Verb {
        name: "dice reveal",
        takes: "",
        flags: &[],
        summary: "Publish the dice secret, so that past rolls can be checked, and start a fresh one",
        example: "",
        reads: Reads::Command(|_| Ok(RevealDice {}.into())),
    },
];

/// `12` or `#12`.
fn revision(word: &str) -> Option<u64> {
    word.strip_prefix('#').unwrap_or(word).parse().ok()
}

pub(super) fn viewpoint(words: &Words) -> Result<Viewpoint, Refusal> {
    let moment = words.all("at").pop().map(moment).transpose()?;
    Ok(Viewpoint {
        moment,
        seat: words.text("as"),
    })
}

fn moment(word: String) -> Result<Moment, Refusal> {
    if let Some(revision) = revision(&word) {
        return Ok(Moment::Revision(revision));
    }
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Moment::Bookmark(word));
    }
    // The server cannot know where the typist lives, so a time must say.
    let time: jiff::Timestamp = word.parse().map_err(|_| {
        Refusal::bad_value(
            format!(
                "{} is not a revision, or a time with its offset.",
                names::shown(&word)
            ),
            "Write a time as 2026-03-01T21:30+01:00, or with Z for UTC.",
        )
    })?;
    Ok(Moment::Time(prost_types::Timestamp {
        seconds: time.as_second(),
        nanos: time.subsec_nanosecond(),
    }))
}
