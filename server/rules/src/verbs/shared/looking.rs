//! The verbs that look at the table.

use crate::input::{Decided, Refusal, names};
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Lookup, Question, Reads, Verb, Words};

pub const WHOSE: Arg = Arg::positional("character", "NAME", "Whose")
    .character()
    .phrase();
pub const FIELD: Arg = Arg::positional("field", "FIELD", "Which value").one_of_the(Source::Fields);
pub const HELP_TOPIC: Arg = Arg::positional(
    "verb",
    "WORD",
    "A verb, a topic, a power, a spell, a skill or a rule id",
)
.one_of_the(Source::Verbs)
.phrase()
.optional();

const FULL: Arg<bool> = Arg::switch("full", "Every figure, with its working");

pub const VERBS: &[Verb] = &[
    Verb {
        name: "status",
        arguments: &[],
        flags: &[],
        summary: "Show the turn order, hits, conditions and open prompts",
        example: "",
        reads: Reads::Question(|_| Ok(Question::Status)),
    },
    Verb {
        name: "inbox",
        arguments: &[],
        flags: &[],
        summary: "List the prompts and turns that wait on you, and since when",
        example: "",
        reads: Reads::Lookup(|_| Ok(Lookup::Inbox)),
    },
    Verb {
        name: "sheet",
        arguments: &[WHOSE.parameter],
        flags: &[FULL.parameter],
        summary: "Show a character's sheet",
        example: "",
        reads: Reads::Question(|words| {
            Ok(match words.has(&FULL) {
                true => Question::FullSheet(words.text(&WHOSE)),
                false => Question::Sheet(words.text(&WHOSE)),
            })
        }),
    },
    Verb {
        name: "options",
        arguments: &[WHOSE.optional().parameter],
        flags: &[],
        summary: "List what a character can do now, and what it costs",
        example: "",
        reads: Reads::Question(|words| Ok(Question::Choices(words.text(&WHOSE)))),
    },
    Verb {
        name: "get",
        arguments: &[WHOSE.optional().parameter, FIELD.parameter],
        flags: &[],
        summary: "Print one value from a sheet, or the table's revision, round, turn or order",
        example: "get Mira conditions",
        reads: Reads::Question(read_get),
    },
    Verb {
        name: "settings",
        arguments: &[],
        flags: &[],
        summary: "List the campaign's options",
        example: "",
        reads: Reads::Question(|_| Ok(Question::Settings)),
    },
    Verb {
        name: "help",
        arguments: &[HELP_TOPIC.parameter],
        flags: &[],
        summary: "List the common verbs, or explain a verb, a topic, a power or a rule; `all` lists every verb",
        example: "help roll",
        reads: Reads::Help,
    },
    Verb {
        name: "skills",
        arguments: &[],
        flags: &[],
        summary: "List the game's skills, and what each does",
        example: "",
        reads: Reads::Help,
    },
];

fn read_get(words: &Words) -> Decided<Question> {
    let (character, field) = (words.text(&WHOSE), words.text(&FIELD));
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
