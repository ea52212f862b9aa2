//! The verbs about a campaign itself: its history, its seats and its dice.

use longbox_proto::v1::reveal::Secret;
use longbox_proto::v1::{
    AddBookmark, ChangeSeat, CutDice, Reveal, RevealDice, RevokeSeat, SeatTies,
};

use super::flags::revision;
use super::looking::{FIELD, WHOSE};
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Lookup, Reads, Verb};

const SECRET: Arg = Arg::positional(
    "what",
    "WHAT",
    "A hidden character, object or effect, or the revision of a secret",
)
.phrase();
const BOOKMARK: Arg = Arg::positional("name", "NAME", "What to call it").phrase();

pub const HISTORY: &[Verb] = &[
    Verb {
        name: "reveal",
        arguments: &[SECRET.parameter],
        flags: &[],
        summary: "Show everyone a hidden character, object or effect (by name), or a secret roll or note (by revision)",
        example: "reveal 12",
        reads: Reads::Command(|words| {
            let what = words.text(&SECRET);
            let secret = Some(revision(&what).map_or(Secret::Character(what), Secret::Revision));
            Ok(Reveal { secret }.into())
        }),
    },
    Verb {
        name: "why",
        arguments: &[WHOSE.parameter, FIELD.parameter],
        flags: &[],
        summary: "List the events that brought a value to where it is",
        example: "why Mira conditions",
        reads: Reads::Lookup(|words| Lookup::Changes {
            character: words.text(&WHOSE),
            field: words.text(&FIELD),
        }),
    },
    Verb {
        name: "bookmark",
        arguments: &[BOOKMARK.parameter],
        flags: &[],
        summary: "Name this moment for --at; everyone sees the name",
        example: "bookmark before the vault",
        reads: Reads::Command(|words| {
            let name = words.text(&BOOKMARK);
            Ok(AddBookmark { name }.into())
        }),
    },
    Verb {
        name: "bookmarks",
        arguments: &[],
        flags: &[],
        summary: "List the bookmarks",
        example: "",
        reads: Reads::Lookup(|_| Lookup::Bookmarks),
    },
];

const SEAT: Arg = Arg::positional("seat", "SEAT", "The seat's name").phrase();
const PLAYS: Arg = Arg::flag("plays", "NAME", "A character that the player plays")
    .character()
    .repeated();
const SIDE: Arg = Arg::flag("side", "SIDE", "A side whose sheets the seat sees")
    .one_of_the(Source::Sides)
    .repeated();
const FOR: Arg = Arg::flag("for", "SEAT", "A seat that the bridge speaks for").repeated();
const REFEREES: Arg = Arg::flag("referees", "SCENE", "A scene that the player referees")
    .one_of_the(Source::Scenes)
    .repeated();
const NO_TIES: Arg<bool> = Arg::switch("none", "Leave the seat with no ties");

pub const SEATS: &[Verb] = &[
    Verb {
        name: "seats",
        arguments: &[],
        flags: &[],
        summary: "List who has a seat",
        example: "",
        reads: Reads::Lookup(|_| Lookup::Seats),
    },
    Verb {
        name: "seat",
        arguments: &[SEAT.parameter],
        flags: &[
            PLAYS.parameter,
            REFEREES.parameter,
            SIDE.parameter,
            FOR.parameter,
            NO_TIES.parameter,
        ],
        summary: "Replace a seat's characters, scenes, sides or speakers",
        example: "seat Ann --plays Mira --plays Tomcat",
        reads: Reads::Command(|words| {
            let ties = SeatTies {
                characters: words.texts(&PLAYS),
                sides: words.texts(&SIDE),
                speaks_for: words.texts(&FOR),
                scenes: words.texts(&REFEREES),
            };
            if (ties == SeatTies::default()) != words.has(&NO_TIES) {
                return Err(words.misused(
                    "Give the seat's ties with --plays, --referees, --side or --for, or else --none.",
                ));
            }
            let (seat, ties) = (words.text(&SEAT), Some(ties));
            Ok(ChangeSeat { seat, ties }.into())
        }),
    },
    Verb {
        name: "revoke",
        arguments: &[SEAT.parameter],
        flags: &[],
        summary: "Take a seat away, and end its open streams",
        example: "revoke Ann",
        reads: Reads::Command(|words| {
            let seat = words.text(&SEAT);
            Ok(RevokeSeat { seat }.into())
        }),
    },
];

const CUT: Arg = Arg::positional("text", "TEXT", "Any words").phrase();

pub const DICE: &[Verb] = &[
    Verb {
        name: "dice cut",
        arguments: &[CUT.parameter],
        flags: &[],
        summary: "Mix your own words into every later server roll",
        example: "dice cut marmalade at midnight",
        reads: Reads::Command(|words| {
            let text = words.text(&CUT);
            Ok(CutDice { text }.into())
        }),
    },
    Verb {
        name: "dice reveal",
        arguments: &[],
        flags: &[],
        summary: "Publish the dice secret, so that past rolls can be checked, and start a fresh one",
        example: "",
        reads: Reads::Command(|_| Ok(RevealDice {}.into())),
    },
];
