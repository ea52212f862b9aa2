//! The flags of every command, of every question, and of every game's `add`.

use longbox_proto::v1::Viewpoint;
use longbox_proto::v1::viewpoint::Moment;

use crate::input::{Decided, Refusal, names};
use crate::table::MAX_COUNT;
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Parameter, Words};

pub const DICE: Arg<u32> = Arg::flag(
    "dice",
    "FACES",
    "Physical dice, such as 14,6,5, in the order the rules call for them",
)
.compound()
.read_by(read_face)
.commas();
pub const ASK_DICE: Arg<bool> = Arg::switch(
    "ask-dice",
    "Say which physical dice are still needed, rather than roll them",
);
pub const RESPOND: Arg = Arg::flag(
    "respond",
    "OPTION",
    "Answer in advance any prompt that this opens",
)
.one_of_the(Source::Answers)
.repeated()
.commas();
pub const FORCE: Arg<bool> = Arg::switch(
    "force",
    "Pass over a turn or rule check; logged as an override",
);

pub const END_TURN: Arg<bool> = Arg::switch(
    "end-turn",
    "End their turn too, once any prompts are answered",
);

pub const SCENE: Arg = Arg::flag(
    "scene",
    "SCENE",
    "In this scene, rather than the first character's or your current one",
)
.one_of_the(Source::Scenes);

pub const SAY: Arg = Arg::flag("say", "TEXT", "Story text to go with it");

/// What the bench is called where a scene is named.
pub const BENCH: &str = "bench";

pub const COMMAND_FLAGS: &[Parameter] = &[
    DICE.parameter,
    ASK_DICE.parameter,
    RESPOND.parameter,
    FORCE.parameter,
    SCENE.parameter,
    SAY.parameter,
    END_TURN.parameter,
];

const AT: Arg<Moment> = Arg::flag(
    "at",
    "WHEN",
    "As things stood at a revision, a bookmark, or a time such as 2026-03-01T21:30Z",
)
.read_by(read_moment);
const AS: Arg = Arg::flag(
    "as",
    "SEAT",
    "As that seat, or `spectator`, saw it; for referees",
);

pub const QUESTION_FLAGS: &[Parameter] = &[AT.parameter, AS.parameter, SCENE.parameter];

/// The server accepts these, so that a line reads the same wherever it is typed.
pub const CLIENT_FLAGS: &[Parameter] = &[
    Arg::switch("quiet", "Print only the outcome").parameter,
    Arg::switch("json", "Print the reply as JSON").parameter,
];

/// For adding characters: any side at all.
pub const SIDE: Arg = Arg::flag(
    "side",
    "SIDE",
    "Any name; those of one side see each other's sheets",
);
/// For adding characters: several alike.
pub const COUNT: Arg<u32> =
    Arg::flag("count", "N", "Add this many, numbered").between("The count", 1, MAX_COUNT as i64);
/// For adding characters: out of sight.
pub const HIDDEN: Arg<bool> = Arg::switch(
    "hidden",
    "Keep them from the players until they act on someone in view",
);
/// For an object or an effect: unknown to the players.
pub const HIDDEN_THING: Arg<bool> =
    Arg::switch("hidden", "Keep it from the players until you `reveal` it");
/// For adding characters: out of play.
pub const BENCHED: Arg<bool> =
    Arg::switch("benched", "Start them on the bench, unknown to the players");

/// The scene that a command's line asks for; empty for none.
pub fn scene(words: &Words) -> Decided<String> {
    match (words.has(&BENCHED), words.has(&SCENE)) {
        (true, true) => Err(words.misused("Give --benched or --scene, and not both.")),
        (true, false) => Ok(BENCH.to_owned()),
        (false, _) => Ok(words.text(&SCENE)),
    }
}

/// How many a `--count` asks for; 0 if it was not given.
pub fn read_count(words: &Words, count: &Arg<u32>) -> Decided<u32> {
    match words.get(count)? {
        Some(0) => Err(count.blame(words.misused("--count 0 would add nobody."))),
        given => Ok(given.unwrap_or(0)),
    }
}

pub fn viewpoint(words: &Words) -> Decided<Viewpoint> {
    Ok(Viewpoint {
        moment: words.get(&AT)?,
        seat: words.text(&AS),
        scene: words.text(&SCENE),
    })
}

/// `12` or `#12`.
pub fn revision(word: &str) -> Option<u64> {
    word.strip_prefix('#').unwrap_or(word).parse().ok()
}

fn read_moment(_: &Parameter, word: &str) -> Decided<Moment> {
    if let Some(revision) = revision(word) {
        return Ok(Moment::Revision(revision));
    }
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Moment::Bookmark(word.to_owned()));
    }
    // The server cannot know where the typist lives, so a time must say.
    let time: jiff::Timestamp = word.parse().map_err(|_| {
        Refusal::bad_value(
            format!(
                "{} is not a revision, or a time with its offset.",
                names::shown(word)
            ),
            "Write a time as 2026-03-01T21:30+01:00, or with Z for UTC.",
        )
    })?;
    Ok(Moment::Time(prost_types::Timestamp {
        seconds: time.as_second(),
        nanos: time.subsec_nanosecond(),
    }))
}

fn read_face(_: &Parameter, face: &str) -> Decided<u32> {
    // Percentile dice show 100 as 00.
    if face == "00" {
        return Ok(100);
    }
    names::number("A face", face).map_err(|bad| Refusal {
        hint: "Give one face per die, as in `--dice 14,6,5`.".to_owned(),
        ..bad
    })
}
