//! The verbs of the cast and its scenes.

use longbox_proto::v1::{
    CloseScene, HideCharacters, NewScene, OpenScene, SendCharacters, SetBystanders, UseScene,
};

use super::copying::{COPY, RENAME};
use super::flags::BENCH;
use crate::input::Decided;
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Question, Reads, Verb, Words};

const WHO: Arg = Arg::positional(
    "characters",
    "NAME",
    "Who; a numbered group's stem means them all",
)
.group()
.repeated();
const STANDING_BY: Arg = Arg::positional(
    "characters",
    "NAME",
    "Who, and then `off` if they are to take part again",
)
.group()
.repeated();
const UNSEEN: Arg<bool> = Arg::switch("hidden", "They arrive unseen by the players");
const TO: Arg = Arg::flag("to", "SCENE", "Where they go")
    .one_of_the(Source::Scenes)
    .required();
const NEW_NAME: Arg = Arg::positional("name", "NAME", "What to call it").phrase();
const PRIVATE: Arg<bool> = Arg::switch("private", "Keep it from the players until it is opened");
const WHICH: Arg = Arg::positional("name", "SCENE", "Which scene")
    .one_of_the(Source::Scenes)
    .phrase();

pub const VERBS: &[Verb] = &[
    Verb {
        name: "characters",
        arguments: &[],
        flags: &[],
        summary: "List the whole cast, and where each is",
        example: "",
        reads: Reads::Question(report),
    },
    Verb {
        name: "bench",
        arguments: &[WHO.parameter],
        flags: &[],
        summary: "Take characters out of play, keeping all that they have",
        example: "bench Ironclad Thug",
        reads: Reads::Command(|words| {
            let (characters, to) = (words.texts(&WHO), BENCH.to_owned());
            Ok(SendCharacters {
                characters,
                to,
                hidden: false,
            }
            .into())
        }),
    },
    Verb {
        name: "enter",
        arguments: &[WHO.parameter],
        flags: &[UNSEEN.parameter],
        summary: "Bring characters into your current scene",
        example: "enter Ironclad --hidden",
        reads: Reads::Command(|words| {
            let (characters, hidden) = (words.texts(&WHO), words.has(&UNSEEN));
            Ok(SendCharacters {
                characters,
                to: String::new(),
                hidden,
            }
            .into())
        }),
    },
    Verb {
        name: "send",
        arguments: &[WHO.parameter],
        flags: &[TO.parameter, UNSEEN.parameter],
        summary: "Move characters to another scene",
        example: "send Stalker Blaze --to Docks",
        reads: Reads::Command(|words| {
            let (characters, hidden) = (words.texts(&WHO), words.has(&UNSEEN));
            Ok(SendCharacters {
                characters,
                to: words.required(&TO)?,
                hidden,
            }
            .into())
        }),
    },
    Verb {
        name: "hide",
        arguments: &[WHO.parameter],
        flags: &[],
        summary: "Keep characters from the players until they act on someone in view",
        example: "hide Thug",
        reads: Reads::Command(|words| {
            Ok(HideCharacters {
                characters: words.texts(&WHO),
            }
            .into())
        }),
    },
    COPY,
    RENAME,
    Verb {
        name: "bystander",
        arguments: &[STANDING_BY.parameter],
        flags: &[],
        summary: "Keep characters out of the turn order, though they can be hurt; a last `off` ends that",
        example: "bystander Hostage",
        reads: Reads::Command(|words| {
            let mut characters = words.texts(&STANDING_BY);
            let is_off = |word: &mut String| word.eq_ignore_ascii_case("off");
            let off = characters.len() > 1 && characters.pop_if(is_off).is_some();
            Ok(SetBystanders { characters, off }.into())
        }),
    },
    Verb {
        name: "scenes",
        arguments: &[],
        flags: &[],
        summary: "List the scenes",
        example: "",
        reads: Reads::Question(report),
    },
    Verb {
        name: "scene new",
        arguments: &[NEW_NAME.parameter],
        flags: &[PRIVATE.parameter],
        summary: "Make a scene, which has its own fight, clock and undo",
        example: "scene new Docks --private",
        reads: Reads::Command(|words| {
            let (name, private) = (words.text(&NEW_NAME), words.has(&PRIVATE));
            Ok(NewScene { name, private }.into())
        }),
    },
    Verb {
        name: "scene use",
        arguments: &[WHICH.parameter],
        flags: &[],
        summary: "Choose the scene for those of your lines that name no character",
        example: "scene use Docks",
        reads: Reads::Command(|words| {
            Ok(UseScene {
                scene: words.text(&WHICH),
            }
            .into())
        }),
    },
    Verb {
        name: "scene open",
        arguments: &[WHICH.optional().parameter],
        flags: &[],
        summary: "Show a private scene to the players",
        example: "scene open Docks",
        reads: Reads::Command(|words| {
            Ok(OpenScene {
                scene: words.text(&WHICH),
            }
            .into())
        }),
    },
    Verb {
        name: "scene close",
        arguments: &[WHICH.optional().parameter],
        flags: &[],
        summary: "End a scene: its characters go to the bench, and the rest is dropped",
        example: "scene close Docks",
        reads: Reads::Command(|words| {
            Ok(CloseScene {
                scene: words.text(&WHICH),
            }
            .into())
        }),
    },
];

fn report(words: &Words) -> Decided<Question> {
    let (name, subject) = (words.verb().to_owned(), String::new());
    Ok(Question::Report { name, subject })
}
