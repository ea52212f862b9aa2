//! The verbs about a campaign itself: its history, its seats and its dice.

use longbox_proto::v1::reveal::Secret;
use longbox_proto::v1::{
    AddBookmark, AdmitBot, AppointOrganiser, ChangeSeat, CutDice, Enrol, Reveal, RevealDice,
    RevokeSeat, SeatTies,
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
const LAST: Arg<u32> =
    Arg::flag("last", "N", "How many, if not 10").between("The number of commits", 1, 100);
const ABOUT: Arg = Arg::flag("character", "NAME", "Only what is about this character")
    .character()
    .repeated();
const SAYING: Arg = Arg::flag("text", "TEXT", "Only what says this, whatever the case");
const SCENARIO: Arg<bool> = Arg::switch(
    "scenario",
    "The latest scenario or adventure, rather than the latest fight",
);
const FULL: Arg<bool> = Arg::switch(
    "full",
    "Every command with its working, rather than the story",
);

pub const HISTORY: &[Verb] = &[
    Verb {
        name: "log",
        arguments: &[],
        flags: &[LAST.parameter, ABOUT.parameter, SAYING.parameter],
        summary: "Show the latest of the campaign's history, oldest first",
        example: "log --last 5",
        reads: Reads::Lookup(|words| {
            Ok(Lookup::Log {
                last: LAST.checked(words.get(&LAST)?.unwrap_or(10))?,
                characters: words.texts(&ABOUT),
                text: words.text(&SAYING),
            })
        }),
    },
    Verb {
        name: "recap",
        arguments: &[],
        flags: &[SCENARIO.parameter, FULL.parameter],
        summary: "Write the latest fight or scenario up for a forum",
        example: "",
        reads: Reads::Lookup(|words| {
            let (scenario, full) = (words.has(&SCENARIO), words.has(&FULL));
            Ok(Lookup::Recap { scenario, full })
        }),
    },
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
        reads: Reads::Lookup(|words| {
            Ok(Lookup::Changes {
                character: words.text(&WHOSE),
                field: words.text(&FIELD),
            })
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
        reads: Reads::Lookup(|_| Ok(Lookup::Bookmarks)),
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
const REFEREES: Arg = Arg::flag("referee-of", "SCENE", "A scene that the player referees")
    .one_of_the(Source::Scenes)
    .repeated();
const NO_TIES: Arg<bool> = Arg::switch("none", "Leave the seat with no ties");
const KEY: Arg = Arg::positional("key", "KEY", "The bot's key, from whoever runs it");
const CAMPAIGNS: Arg<u32> = Arg::flag(
    "campaigns",
    "N",
    "How many they may have at once; 3 at first",
)
.between("The number of campaigns", 0, 1000);
const MIB: Arg<u32> = Arg::flag(
    "storage-mib",
    "N",
    "What each new one may store, 256 MiB at first; given in one of theirs, what that may",
)
.between("The size in MiB", 1, 1_000_000);
const OPEN_ENROLMENT: Arg<bool> = Arg::switch(
    "open-enrolment",
    "Let it seat new players, with no characters, without asking",
);
const OUTSIDE_ID: Arg = Arg::positional("id", "ID", "What the bridge knows them by, or `none`");
const BRIDGE: Arg = Arg::flag("bridge", "SEAT", "Which bridge, if there are several");
const REFEREE: Arg<bool> = Arg::switch("referee", "Make the new seat a referee's");

pub const SEATS: &[Verb] = &[
    Verb {
        name: "seats",
        arguments: &[],
        flags: &[],
        summary: "List who has a seat",
        example: "",
        reads: Reads::Lookup(|_| Ok(Lookup::Seats)),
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
                refereed_scenes: words.texts(&REFEREES),
            };
            if (ties == SeatTies::default()) != words.has(&NO_TIES) {
                return Err(words.misused(
                    "Give the seat's ties with --plays, --referee-of, --side or --for, or else --none.",
                ));
            }
            let (seat, ties) = (words.text(&SEAT), Some(ties));
            Ok(ChangeSeat { seat, ties }.into())
        }),
    },
    Verb {
        name: "bot",
        arguments: &[SEAT.parameter, KEY.parameter],
        flags: &[OPEN_ENROLMENT.parameter],
        summary: "Let a bot in, as a bridge; revoking its seat puts it out",
        example: "bot Herald 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
        reads: Reads::Command(|words| {
            Ok(AdmitBot {
                name: words.text(&SEAT),
                key: words.text(&KEY),
                open_enrolment: words.has(&OPEN_ENROLMENT),
            }
            .into())
        }),
    },
    Verb {
        name: "enrol",
        arguments: &[SEAT.parameter, OUTSIDE_ID.parameter],
        flags: &[BRIDGE.parameter, PLAYS.parameter, REFEREE.parameter],
        summary: "Let a bridge speak for someone by an outside id, and seat them if they are new",
        example: "enrol Ann discord:1234 --plays Mira",
        reads: Reads::Command(|words| {
            let outside_id = Some(words.text(&OUTSIDE_ID)).filter(|id| id != "none");
            Ok(Enrol {
                seat: words.text(&SEAT),
                end: outside_id.is_none(),
                outside_id: outside_id.unwrap_or_default(),
                bridge: words.text(&BRIDGE),
                characters: words.texts(&PLAYS),
                referee: words.has(&REFEREE),
            }
            .into())
        }),
    },
    Verb {
        name: "organiser",
        arguments: &[SEAT.parameter],
        flags: &[CAMPAIGNS.parameter, MIB.parameter],
        summary: "Let a seat make and fork campaigns of its own; for the server's admin",
        example: "organiser Ann --campaigns 5",
        reads: Reads::Command(|words| {
            Ok(AppointOrganiser {
                seat: words.text(&SEAT),
                campaigns: words.get(&CAMPAIGNS)?,
                storage_mib: words.get(&MIB)?,
            }
            .into())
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
