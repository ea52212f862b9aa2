//! `queue`.

use longbox_proto::v1::Queue;

use crate::input::names;
use crate::verbs::{Arg, Reads, Verb};

pub const VERBS: &[Verb] = &[QUEUE];

/// What takes the place of a line, to clear the queue.
pub const NONE: &str = "none";

pub const CHARACTER: Arg =
    Arg::positional("character", "NAME", "Whose turn it waits for").character();
pub const LINE: Arg = Arg::positional(
    "line",
    "LINE",
    "What they will do, with its flags; `none` takes it back",
)
.phrase();

pub const QUEUE: Verb = Verb {
    name: "queue",
    arguments: &[CHARACTER.parameter, LINE.parameter],
    flags: &[],
    summary: "Have a line played when a character's turn comes; no other player sees it until then",
    example: "queue Mira attack Mira Thug1 --end-turn",
    reads: Reads::Command(|words| {
        let line = Some(words.text(&LINE)).filter(|line| names::key(line) != NONE);
        let queue = Queue {
            character: words.text(&CHARACTER),
            line: line.unwrap_or_default(),
            command: None,
        };
        Ok(queue.into())
    }),
};
