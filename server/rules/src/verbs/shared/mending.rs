//! The verbs that put a mistake right.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::undo::To;
use longbox_proto::v1::{Redo, Undo};

use super::flags::revision;
use crate::input::Decided;
use crate::verbs::{Arg, Reads, Verb, Words};

pub const VERBS: &[Verb] = &[UNDO, REDO, AMEND];

const COUNT: Arg<u32> = Arg::positional("count", "COUNT", "How many commands")
    .between("The count", 1, 100)
    .optional()
    .defaults_to("1");
const ACTION: Arg<bool> = Arg::switch(
    "action",
    "Count a command and the answers to its prompts as one",
);
const TO: Arg = Arg::flag("to", "WHEN", "Everything after a revision or a bookmark");
const ASK: Arg<bool> = Arg::switch(
    "ask-if-large",
    "If it is large, only say what would go, as the shell and the page do",
);
const YES: Arg<bool> = Arg::switch("yes", "Go ahead, however large it is");

const UNDO: Verb = Verb {
    name: "undo",
    arguments: &[COUNT.parameter],
    flags: &[ACTION.parameter, TO.parameter, ASK.parameter, YES.parameter],
    summary: "Take back the latest commands",
    example: "undo --action",
    reads: Reads::Command(read_undo),
};

fn read_undo(words: &Words) -> Decided<Action> {
    let count = words.get(&COUNT)?.map(|count| COUNT.checked(count));
    let to = words.get(&TO)?;
    let undo = Undo {
        count: count.unwrap_or(Ok(0))?,
        whole_action: words.has(&ACTION),
        to: to.map(|when| revision(&when).map_or(To::Bookmark(when), To::Revision)),
        ask_if_large: words.has(&ASK) && !words.has(&YES),
    };
    Ok(undo.into())
}

const REDO: Verb = Verb {
    name: "redo",
    arguments: &[],
    flags: &[],
    summary: "Bring back what the last undo took, with the same dice",
    example: "",
    reads: Reads::Command(|_| Ok(Redo {}.into())),
};

const CORRECTION: Arg = Arg::positional(
    "correction",
    "LINE-OR-FLAGS",
    "The line as it should have been, or only the flags to give it; --no-FLAG drops one",
)
.phrase();
pub const AT: Arg<u64> = Arg::flag(
    "at",
    "REVISION",
    "An earlier command; what followed it is decided again",
)
.number("The revision");

const AMEND: Verb = Verb {
    name: "amend",
    arguments: &[CORRECTION.parameter],
    flags: &[AT.parameter],
    summary: "Correct the latest action, and keep its dice",
    example: "amend roll 1d20+3",
    reads: Reads::Amend,
};
