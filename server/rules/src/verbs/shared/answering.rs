//! The verbs that answer prompts.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Answer, GiveStandingOrders};

use crate::input::{Decided, names};
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Reads, Verb, Words};

const NAME: Arg = Arg::positional("character", "NAME", "Whose prompt it is").character();
pub const CHARACTER: Arg = NAME.optional();
const OPTION: Arg = Arg::positional("option", "OPTION", "The answer").one_of_the(Source::Answers);
const OPTIONS: Arg = Arg::positional("options", "OPTION", "The answers, best first")
    .one_of_the(Source::Answers)
    .repeated()
    .commas();
pub const VALUES: Arg = Arg::positional(
    "values",
    "VALUE",
    "Whatever the answer takes, such as a weapon",
)
.repeated()
.optional();

/// Which prompt an answer is for.
pub const PROMPT: Arg<u32> =
    Arg::flag("prompt", "ID", "Answer this prompt and no other").number("The prompt");

pub const VERBS: &[Verb] = &[
    Verb {
        name: "answer",
        arguments: &[NAME.parameter, OPTION.parameter, VALUES.parameter],
        flags: &[PROMPT.parameter],
        summary: "Answer a character's prompt",
        example: "",
        reads: Reads::Command(|words| read_answer(words, words.text(&OPTION))),
    },
    Verb {
        name: "orders",
        arguments: &[NAME.parameter, OPTIONS.parameter],
        flags: &[],
        summary: "Have a character's prompts answered unasked, best option first; `none` cancels",
        example: "orders Thug1 none",
        reads: Reads::Command(|words| {
            let (character, mut options) = (words.text(&NAME), words.texts(&OPTIONS));
            options.retain(|option| names::key(option) != "none");
            Ok(GiveStandingOrders { character, options }.into())
        }),
    },
];

/// The verb that answers a prompt with the option of the same name.
pub fn answer_verb(name: &'static str, summary: &'static str) -> Verb {
    Verb {
        name,
        arguments: &[CHARACTER.parameter, VALUES.parameter],
        flags: &[PROMPT.parameter],
        summary,
        example: "",
        reads: Reads::Command(|words| read_answer(words, words.verb().to_owned())),
    }
}

fn read_answer(words: &Words, option: String) -> Decided<Action> {
    let answer = Answer {
        prompt: words.value(&PROMPT)?,
        character: words.text(&CHARACTER),
        option,
        arguments: words.texts(&VALUES),
    };
    Ok(answer.into())
}
