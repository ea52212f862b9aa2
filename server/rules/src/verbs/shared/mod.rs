//! The verbs and flags that every game has.

mod answering;
mod campaign;
pub(crate) mod claims;
mod copying;
mod flags;
pub mod hurting;
mod looking;
mod map;
pub(super) mod mending;
mod odds;
mod playing;
pub(crate) mod queueing;
mod refereeing;
mod staging;
mod story;

pub use answering::PROMPT;
pub(crate) use answering::{CHARACTER as ANSWERER, VALUES as ANSWER_VALUES, answer_verb};
pub(super) use flags::{
    ASK_DICE, CLIENT_FLAGS, COMMAND_FLAGS, DICE, END_TURN, FORCE, QUESTION_FLAGS, RESPOND, scene,
    viewpoint,
};
pub use flags::{BENCHED, COUNT, HIDDEN, HIDDEN_THING, SIDE, read_count};
pub(super) use flags::{SAY, SCENE, revision};
pub(crate) use looking::FIELD;
pub(super) use looking::HELP_TOPIC;
pub use map::{TO, TOWARD, destination};
pub use odds::{CHANCE, MAX_FIGHTS};
pub(super) use odds::{odds, odds_of_line, simulate};
pub use playing::NEXT;
pub(crate) use refereeing::{FIELD_VALUE, LEAVER, REMOVE, SET, WHOSE};

use super::Verb;

/// Each heading in `help`, with its verbs.
pub(super) const GROUPS: &[(&str, &[Verb])] = &[
    (ANSWERING, answering::VERBS),
    ("Players' claims", claims::VERBS),
    ("Playing", playing::VERBS),
    ("Playing by post", queueing::VERBS),
    ("Story", story::VERBS),
    ("Looking", looking::VERBS),
    ("Refereeing", refereeing::VERBS),
    ("Cast and scenes", staging::VERBS),
    ("Maps", map::VERBS),
    (LOOKING_AHEAD, odds::VERBS),
    ("Mending", mending::VERBS),
    ("History", campaign::HISTORY),
    ("Seats", campaign::SEATS),
    ("Trusting the dice", campaign::DICE),
];

pub(super) const ANSWERING: &str = "Answering prompts";
pub(super) const LOOKING_AHEAD: &str = "Looking ahead";
