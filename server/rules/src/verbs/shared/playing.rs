//! The verbs that any player has.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Next, NotePrivacy, Roll, RollPrivacy, ShareIdentity, WriteNote};

use crate::verbs::{Arg, Reads, Verb, Words};

pub const VERBS: &[Verb] = &[ROLL, NEXT, NOTE, SHARE_IDENTITY, HIDE_IDENTITY];

const EXPRESSION: Arg =
    Arg::positional("expression", "DICE", "The dice, and then what they are for")
        .dice()
        .phrase();
const SECRET_ROLL: Arg<bool> = Arg::switch("secret", "Only the referee and the roller see it");
const BLIND: Arg<bool> = Arg::switch("blind", "Only the referee sees it");

const ROLL: Verb = Verb {
    name: "roll",
    arguments: &[EXPRESSION.parameter],
    flags: &[SECRET_ROLL.parameter, BLIND.parameter],
    summary: "Roll dice",
    example: "roll 4d6kh3 + 2 for strength",
    reads: Reads::Command(|words| {
        let privacy = match (words.has(&SECRET_ROLL), words.has(&BLIND)) {
            (true, true) => {
                return Err(words.misused("A roll cannot be both --secret and --blind."));
            }
            (true, false) => RollPrivacy::Secret,
            (false, true) => RollPrivacy::Blind,
            (false, false) => RollPrivacy::Unspecified,
        };
        let roll = Roll {
            expression: words.text(&EXPRESSION),
            privacy: privacy.into(),
        };
        Ok(roll.into())
    }),
};

/// `next`, for a game to offer.
pub const NEXT: Verb = Verb {
    name: "next",
    arguments: &[],
    flags: &[],
    summary: "Move the turn on",
    example: "",
    reads: Reads::Command(|_| Ok(Next {}.into())),
};

const TEXT: Arg = Arg::positional("text", "TEXT", "The note").phrase();
const PUBLIC: Arg<bool> = Arg::switch(
    "public",
    "Everyone sees it; a player's notes are public unless --secret",
);
const SECRET_NOTE: Arg<bool> = Arg::switch(
    "secret",
    "Only the referee and the writer see it; a referee's are secret unless --public",
);

const NOTE: Verb = Verb {
    name: "note",
    arguments: &[TEXT.parameter],
    flags: &[PUBLIC.parameter, SECRET_NOTE.parameter],
    summary: "Write a note into the log",
    example: "note the vault door was already open --public",
    reads: Reads::Command(|words| {
        let privacy = match (words.has(&PUBLIC), words.has(&SECRET_NOTE)) {
            (true, true) => {
                return Err(words.misused("A note cannot be both --public and --secret."));
            }
            (true, false) => NotePrivacy::Public,
            (false, true) => NotePrivacy::Secret,
            (false, false) => NotePrivacy::Unspecified,
        };
        let note = WriteNote {
            text: words.text(&TEXT),
            privacy: privacy.into(),
        };
        Ok(note.into())
    }),
};

const WHOSE: Arg = Arg::positional("character", "NAME", "Whose identity")
    .character()
    .phrase();

const SHARE_IDENTITY: Verb = Verb {
    name: "identity share",
    arguments: &[WHOSE.parameter],
    flags: &[],
    summary: "Show a character's secret identity to all who see their sheet",
    example: "identity share Mira",
    reads: Reads::Command(|words| Ok(share_identity(words, true))),
};

const HIDE_IDENTITY: Verb = Verb {
    name: "identity hide",
    summary: "Keep a secret identity to its player and the referee again",
    example: "identity hide Mira",
    reads: Reads::Command(|words| Ok(share_identity(words, false))),
    ..SHARE_IDENTITY
};

fn share_identity(words: &Words, shared: bool) -> Action {
    let character = words.text(&WHOSE);
    ShareIdentity { character, shared }.into()
}
