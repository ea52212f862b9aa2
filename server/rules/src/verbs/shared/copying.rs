//! `copy` and `rename`.

use longbox_proto::v1::{CopyCharacter, RenameCharacter};

use super::flags::{BENCHED, COUNT, HIDDEN, read_count};
use crate::verbs::{Arg, Reads, Verb};

const ORIGINAL: Arg = Arg::positional("character", "NAME", "Whom to copy").character();
const RENAMED: Arg = Arg::positional("character", "NAME", "Whom to rename").character();
const NEW_NAME: Arg = Arg::positional("name", "NEW", "The new name").phrase();

pub const COPY: Verb = Verb {
    name: "copy",
    arguments: &[ORIGINAL.parameter, NEW_NAME.parameter],
    flags: &[COUNT.parameter, HIDDEN.parameter, BENCHED.parameter],
    summary: "Add a character who is just like another, wounds and all",
    example: "copy Ironclad Steelclad",
    reads: Reads::Command(|words| {
        let order = CopyCharacter {
            character: words.text(&ORIGINAL),
            name: words.text(&NEW_NAME),
            count: read_count(words, &COUNT)?,
            hidden: words.has(&HIDDEN),
        };
        Ok(order.into())
    }),
};

pub const RENAME: Verb = Verb {
    name: "rename",
    arguments: &[RENAMED.parameter, NEW_NAME.parameter],
    flags: &[],
    summary: "Give a character another name; their history and their player stay",
    example: "rename Thug1 Knuckles",
    reads: Reads::Command(|words| {
        let (character, name) = (words.text(&RENAMED), words.text(&NEW_NAME));
        Ok(RenameCharacter { character, name }.into())
    }),
};
