//! The verbs of talk.

use longbox_proto::v1::{Speak, Whisper};

use crate::verbs::{Arg, Lookup, Reads, Verb};

pub const VERBS: &[Verb] = &[SAY, WHISPER, NOTES];

const TEXT: Arg = Arg::positional("text", "TEXT", "What is said; it needs no quotes").phrase();
const SPEAKER: Arg = Arg::flag(
    "by",
    "NAME",
    "Who says it: a character, or your own seat to speak out of character",
)
.character();

const SAY: Verb = Verb {
    name: "say",
    arguments: &[TEXT.parameter],
    flags: &[SPEAKER.parameter],
    summary: "Say something to everyone in the scene",
    example: "say The lights go out.",
    reads: Reads::Command(|words| {
        let (text, speaker) = (words.text(&TEXT), words.text(&SPEAKER));
        Ok(Speak { text, speaker }.into())
    }),
};

const SEAT: Arg = Arg::positional("seat", "SEAT", "Who hears it: a seat, or `referee`");

const WHISPER: Verb = Verb {
    name: "whisper",
    arguments: &[SEAT.parameter, TEXT.parameter],
    flags: &[],
    summary: "Say something to one seat; the referees hear it too",
    example: "whisper referee I pocket the key",
    reads: Reads::Command(|words| {
        let (seat, text) = (words.text(&SEAT), words.text(&TEXT));
        Ok(Whisper { seat, text }.into())
    }),
};

const WANTED: Arg = Arg::positional("text", "TEXT", "Only those that say this")
    .phrase()
    .optional();
const ALL: Arg<bool> = Arg::switch("all", "Every note that you may see, whoever wrote it");

const NOTES: Verb = Verb {
    name: "notes",
    arguments: &[WANTED.parameter],
    flags: &[ALL.parameter],
    summary: "List the referees' notes, or a player's own, scene by scene",
    example: "notes trapdoor",
    reads: Reads::Lookup(|words| {
        Ok(Lookup::Notes {
            text: words.text(&WANTED),
            all: words.has(&ALL),
        })
    }),
};
