//! The verbs that settle a waiting claim. Each is an answer to its prompt.

use longbox_proto::v1::Answer;
use longbox_proto::v1::command::Action;

use super::PROMPT;
use crate::input::Decided;
use crate::verbs::{Arg, Reads, Verb, Words};

pub const VERBS: &[Verb] = &[ACCEPT, DENY, WITHDRAW];

pub const CHARACTER: Arg = Arg::positional(
    "character",
    "NAME",
    "Whom the claim is for, if more than one is waiting",
)
.character()
.optional();
pub const REASON: Arg = Arg::positional("reason", "REASON", "Why; the player sees it")
    .phrase()
    .optional();

pub const ACCEPT: Verb = Verb {
    name: "accept",
    arguments: &[CHARACTER.phrase().parameter],
    flags: &[PROMPT.parameter],
    summary: "Allow a player's waiting claim, and play their command",
    example: "",
    reads: Reads::Command(read),
};

pub const DENY: Verb = Verb {
    name: "deny",
    arguments: &[CHARACTER.parameter, REASON.parameter],
    summary: "Turn a player's waiting claim down; they have spent nothing",
    example: "deny the bazooka is still in the van",
    ..ACCEPT
};

pub const WITHDRAW: Verb = Verb {
    name: "withdraw",
    summary: "Take back a claim that is waiting for the referee",
    ..ACCEPT
};

fn read(words: &Words) -> Decided<Action> {
    let reason = words.has(&REASON).then(|| words.text(&REASON));
    let answer = Answer {
        prompt: words.value(&PROMPT)?,
        character: words.text(&CHARACTER),
        option: words.verb().to_owned(),
        arguments: reason.into_iter().collect(),
    };
    Ok(answer.into())
}
