//! The flags and the verbs of play that every game shares.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    Answer, ChangeSetting, EndFight, GiveStandingOrders, Next, NotePrivacy, RemoveCharacter, Roll,
    RollPrivacy, SetField, ShareIdentity, StartFight, WriteNote,
};

use super::words::split_list;
use super::{Flag, Question, Reads, Verb, Words};
use crate::{Refusal, names};

pub(super) const COMMAND_FLAGS: &[Flag] = &[
    Flag::value(
        "dice",
        "FACES",
        "Physical dice, such as 14,6,5, in the order the rules call for them",
    ),
    Flag::switch(
        "ask-dice",
        "Say which physical dice are still needed, rather than roll them",
    ),
    Flag::value(
        "respond",
        "OPTION...",
        "Answer in advance any prompt that this opens",
    ),
    Flag::switch(
        "force",
        "Pass over a turn or rule check; logged as an override",
    ),
];

pub(super) const QUESTION_FLAGS: &[Flag] = &[
    Flag::value(
        "at",
        "WHEN",
        "As things stood at a revision, a bookmark, or a time such as 2026-03-01T21:30Z",
    ),
    Flag::value(
        "as",
        "SEAT",
        "As that seat, or `spectator`, saw it; for referees",
    ),
];

/// The server accepts these, so that a line reads the same wherever it is typed.
pub(super) const CLIENT_FLAGS: &[Flag] = &[
    Flag::switch("quiet", "Print only the outcome"),
    Flag::switch("json", "Print the reply as JSON"),
];

pub(super) const GROUPS: &[(&str, &[Verb])] = &[
    ("Answering prompts", ANSWERING),
    ("Playing", PLAYING),
    ("Looking", LOOKING),
    ("Refereeing", REFEREEING),
];

const PROMPT: &[Flag] = &[Flag::value(
    "prompt",
    "ID",
    "Answer this prompt and no other",
)];

const ANSWERING: &[Verb] = &[
    Verb {
        name: "answer",
        takes: "NAME OPTION [VALUE...]",
        flags: PROMPT,
        summary: "Answer a character's prompt",
        example: "",
        reads: Reads::Command(|words| read_answer(words, &words.argument(1), 2)),
    },
    Verb {
        name: "orders",
        takes: "NAME OPTION...",
        flags: &[],
        summary: "Have a character's prompts answered unasked, best option first; `none` cancels",
        example: "orders Thug1 none",
        reads: Reads::Command(|words| {
            let mut options: Vec<String> = split_list(&words.arguments()[1..].join(",")).collect();
            options.retain(|option| names::key(option) != "none");
            Ok(GiveStandingOrders {
                character: words.argument(0),
                options,
            }
            .into())
        }),
    },
];

const PLAYING: &[Verb] = &[
    Verb {
        name: "roll",
        takes: "DICE...",
        flags: &[
            Flag::switch("secret", "Only the referee and the roller see it"),
            Flag::switch("blind", "Only the referee sees it"),
        ],
        summary: "Roll dice",
        example: "roll 4d6kh3 + 2 for strength",
        reads: Reads::Command(|words| {
            let privacy = match (words.has("secret"), words.has("blind")) {
                (true, true) => {
                    return Err(words.misused("A roll cannot be both --secret and --blind."));
                }
                (true, false) => RollPrivacy::Secret,
                (false, true) => RollPrivacy::Blind,
                (false, false) => RollPrivacy::Unspecified,
            };
            Ok(Roll {
                expression: words.rest(0),
                privacy: privacy.into(),
            }
            .into())
        }),
    },
    Verb {
        name: "next",
        takes: "",
        flags: &[],
        summary: "Move the turn on",
        example: "",
        reads: Reads::Command(|_| Ok(Next {}.into())),
    },
    Verb {
        name: "note",
        takes: "TEXT...",
        flags: &[
            Flag::switch(
                "public",
                "Everyone sees it; a player's notes are public unless --secret",
            ),
            Flag::switch(
                "secret",
                "Only the referee and the writer see it; a referee's are secret unless --public",
            ),
        ],
        summary: "Write a note into the log",
        example: "note the vault door was already open --public",
        reads: Reads::Command(|words| {
            let privacy = match (words.has("public"), words.has("secret")) {
                (true, true) => {
                    return Err(words.misused("A note cannot be both --public and --secret."));
                }
                (true, false) => NotePrivacy::Public,
                (false, true) => NotePrivacy::Secret,
                (false, false) => NotePrivacy::Unspecified,
            };
            Ok(WriteNote {
                text: words.rest(0),
                privacy: privacy.into(),
            }
            .into())
        }),
    },
    Verb {
        name: "identity share",
        takes: "NAME...",
        flags: &[],
        summary: "Show a character's secret identity to all who see their sheet",
        example: "identity share Mira",
        reads: Reads::Command(|words| Ok(share_identity(words, true))),
    },
    Verb {
        name: "identity hide",
        takes: "NAME...",
        flags: &[],
        summary: "Keep a secret identity to its player and the referee again",
        example: "identity hide Mira",
        reads: Reads::Command(|words| Ok(share_identity(words, false))),
    },
];

const LOOKING: &[Verb] = &[
    Verb {
        name: "status",
        takes: "",
        flags: &[],
        summary: "Show the turn order, hits, conditions and open prompts",
        example: "",
        reads: Reads::Question(|_| Ok(Question::Status)),
    },
    Verb {
        name: "sheet",
        takes: "NAME...",
        flags: &[],
        summary: "Show a character's sheet",
        example: "",
        reads: Reads::Question(|words| Ok(Question::Sheet(words.rest(0)))),
    },
    Verb {
        name: "options",
        takes: "[NAME...]",
        flags: &[],
        summary: "List what a character can do now, and what it costs",
        example: "",
        reads: Reads::Question(|words| Ok(Question::Choices(words.rest(0)))),
    },
    Verb {
        name: "get",
        takes: "[NAME...] FIELD",
        flags: &[],
        summary: "Print one value from a sheet, or the table's revision, round, turn or order",
        example: "get Mira conditions",
        reads: Reads::Question(read_get),
    },
    Verb {
        name: "settings",
        takes: "",
        flags: &[],
        summary: "List the campaign's options",
        example: "",
        reads: Reads::Question(|_| Ok(Question::Settings)),
    },
    Verb {
        name: "help",
        takes: "[VERB...]",
        flags: &[],
        summary: "List the verbs, or explain one",
        example: "help roll",
        reads: Reads::Help,
    },
];

const REFEREEING: &[Verb] = &[
    Verb {
        name: "fight start",
        takes: "",
        flags: &[],
        summary: "Start a fight with everyone at the table",
        example: "",
        reads: Reads::Command(|_| Ok(StartFight {}.into())),
    },
    Verb {
        name: "fight end",
        takes: "",
        flags: &[],
        summary: "End the fight",
        example: "",
        reads: Reads::Command(|_| Ok(EndFight {}.into())),
    },
    Verb {
        name: "remove",
        takes: "NAME...",
        flags: &[],
        summary: "Take a character off the table",
        example: "",
        reads: Reads::Command(|words| {
            Ok(RemoveCharacter {
                character: words.rest(0),
            }
            .into())
        }),
    },
    Verb {
        name: "set",
        takes: "NAME FIELD VALUE...",
        flags: &[],
        summary: "Correct a value on a sheet; logged as an override",
        example: "set Thug1 name Knuckles",
        reads: Reads::Command(|words| {
            let (character, field) = (words.argument(0), words.argument(1));
            Ok(SetField {
                character,
                field,
                value: words.rest(2),
            }
            .into())
        }),
    },
    Verb {
        name: "setting",
        takes: "KEY VALUE",
        flags: &[],
        summary: "Change a campaign option",
        example: "setting open-table on",
        reads: Reads::Command(|words| {
            Ok(ChangeSetting {
                key: words.argument(0),
                value: words.argument(1),
            }
            .into())
        }),
    },
];

/// The verb that answers a prompt with the option of the same name.
pub(super) fn answer_verb(name: &'static str, summary: &'static str) -> Verb {
    Verb {
        name,
        takes: "[NAME] [VALUE...]",
        flags: PROMPT,
        summary,
        example: "",
        reads: Reads::Command(|words| read_answer(words, words.verb(), 1)),
    }
}

fn share_identity(words: &Words, shared: bool) -> Action {
    let character = words.rest(0);
    ShareIdentity { character, shared }.into()
}

fn read_answer(words: &Words, option: &str, first_value: usize) -> Result<Action, Refusal> {
    let arguments = words.arguments().iter().skip(first_value);
    Ok(Answer {
        prompt: words.number("prompt")?.unwrap_or(0),
        character: words.argument(0),
        option: option.to_owned(),
        arguments: arguments.map(|&word| word.to_owned()).collect(),
    }
    .into())
}

fn read_get(words: &Words) -> Result<Question, Refusal> {
    let (character, field) = words.rest_and_last();
    if !character.is_empty() {
        return Ok(Question::Field { character, field });
    }
    let of_the_table = [
        ("revision", Question::Revision),
        ("round", Question::Round),
        ("turn", Question::Turn),
        ("order", Question::Order),
    ];
    names::choose("value", &field, of_the_table).map_err(|unknown| Refusal {
        hint: format!("{} For a character's, type `get NAME FIELD`.", unknown.hint),
        ..unknown
    })
}
