//! The verbs that look ahead, and the one that plays for you.

use longbox_proto::v1::autoplay::Who;
use longbox_proto::v1::get_odds_request::Subject;
use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::simulate_request::{Change, Search};
use longbox_proto::v1::{Autoplay, GetOddsRequest, SimulateRequest};

use super::viewpoint;
use crate::input::Decided;
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Language, Reads, Request, Verb, Words};

pub const VERBS: &[Verb] = &[ODDS, AUTO, SIMULATE];

const SUBJECT: Arg = Arg::positional(
    "subject",
    "DICE-OR-LINE",
    "Some dice, or a command such as an attack",
)
.phrase()
.optional();
const AT_LEAST: Arg<i64> = Arg::flag(
    "at-least",
    "TOTAL",
    "For dice: the chance of this total or more",
)
.number("The total");
const PROMPT: Arg<u32> = Arg::flag(
    "prompt",
    "ID",
    "With nothing else: this prompt, rather than your oldest",
)
.number("The prompt");

const ODDS: Verb = Verb {
    name: "odds",
    arguments: &[SUBJECT.parameter],
    flags: &[AT_LEAST.parameter, PROMPT.parameter],
    summary: "Show the chances of some dice, of a line such as an attack, or of each answer to your prompt",
    example: "odds 20d6 --at-least 80",
    reads: Reads::Odds,
};

const PLAYED: Arg = Arg::positional("character", "NAME", "Who is played")
    .character()
    .phrase()
    .optional();
const SIDE: Arg = Arg::flag(
    "side",
    "SIDE",
    "Play everyone on a side, until someone else must choose",
)
.one_of_the(Source::Sides);

const AUTO: Verb = Verb {
    name: "auto",
    arguments: &[PLAYED.parameter],
    flags: &[SIDE.parameter],
    summary: "Play a character's turn, or answer their prompt, by the game's usual tactics",
    example: "auto --side villains",
    reads: Reads::Command(|words| {
        let who = match (words.text(&PLAYED), words.text(&SIDE)) {
            (name, side) if name.is_empty() == side.is_empty() => {
                return Err(words.misused("Give a name or --side, and not both."));
            }
            (name, side) if side.is_empty() => Who::Character(name),
            (_, side) => Who::Side(side),
        };
        Ok(Autoplay { who: Some(who) }.into())
    }),
};

const FIGHTS: Arg<u32> = Arg::flag("fights", "N", "How many times; 1,000 unless given")
    .between("The number of fights", 1, MAX_FIGHTS as i64)
    .defaults_to("1000");
const SEED: Arg<u64> = Arg::flag("seed", "N", "Gives the same figures again").number("The seed");
const TRY: Arg = Arg::flag(
    "try",
    "LINE",
    "A change to make first, which is not logged; a search puts each value in place of {}",
)
.repeated();
const WITH: Arg = Arg::flag(
    "with",
    "NAME",
    "A character, group or side to bring into the scene, without moving them",
)
.group()
.repeated();

const VARY: Arg = Arg::flag(
    "vary",
    "NAME",
    "Search for how many of these make a fair fight, or for their field or power",
)
.group();
const FIELD: Arg = Arg::flag("field", "FIELD", "A number on their sheet to vary")
    .repeated()
    .commas();
const POWER: Arg = Arg::flag(
    "power",
    "POWER",
    "A power of theirs, whose Grade or rank number to vary",
);
const FROM: Arg<i32> =
    Arg::flag("from", "N", "The least value for a search to try").number("The least value");
const TO: Arg<i32> = Arg::flag("to", "N", "The greatest value to try").number("The greatest value");
/// The chance that a search aims for.
pub const CHANCE: Arg<u32> = Arg::flag(
    "chance",
    "PERCENT",
    "The chance of winning to aim for, in percent",
)
.between("The chance", 1, 99)
.defaults_to("50");
const WINNERS: Arg = Arg::flag(
    "side",
    "SIDE",
    "Whose chance that is; unless given, the heroes or else the first side",
)
.one_of_the(Source::Sides);

/// The most fights in one simulation.
pub const MAX_FIGHTS: u32 = 100_000;

const SIMULATE: Verb = Verb {
    name: "simulate",
    arguments: &[],
    flags: &[
        FIGHTS.parameter,
        SEED.parameter,
        TRY.parameter,
        WITH.parameter,
        VARY.parameter,
        FIELD.parameter,
        POWER.parameter,
        FROM.parameter,
        TO.parameter,
        CHANCE.parameter,
        WINNERS.parameter,
    ],
    summary: "Play the fight to its end many times, off the log, or search for a fair one; for referees",
    example: "simulate --fights 2000 --try \"remove Thug1\"",
    reads: Reads::Simulate,
};

fn request(words: &Words, subject: Subject) -> Decided<Request> {
    let at_least = words.get(&AT_LEAST)?;
    let request = GetOddsRequest {
        viewpoint: Some(viewpoint(words)?),
        subject: Some(subject),
        at_least,
        ..GetOddsRequest::default()
    };
    Ok(Request::Odds(Box::new(request)))
}

pub fn odds(words: &Words) -> Decided<Request> {
    match words.text(&SUBJECT) {
        dice if dice.is_empty() => request(words, Subject::Prompt(words.value(&PROMPT)?)),
        dice => request(words, Subject::Expression(dice)),
    }
}

/// `odds attack …`. The line's flags are its own, and it can be asked only of the present.
pub fn odds_of_line(language: &Language, line: &[String]) -> Decided<Request> {
    let words = Words::none(&ODDS);
    if !matches!(language.verb_of(line)?.0.reads, Reads::Command(_)) {
        return Err(words.misused("That line only asks a question, and has no odds."));
    }
    match language.read_words(line)? {
        Request::Command(command) => request(&words, Subject::Command(*command)),
        help => Ok(help),
    }
}

pub fn simulate(words: &Words) -> Decided<Request> {
    let change = |line| Change {
        given: Some(Given::Line(line)),
    };
    let search = Search {
        vary: words.text(&VARY),
        fields: words.texts(&FIELD),
        power: words.text(&POWER),
        from: words.get(&FROM)?,
        to: words.get(&TO)?,
        percent: words.get(&CHANCE)?.map_or(Ok(0), |it| CHANCE.checked(it))?,
        side: words.text(&WINNERS),
    };
    Ok(Request::Simulate(Box::new(SimulateRequest {
        search: (search != Search::default()).then_some(search),
        viewpoint: Some(viewpoint(words)?),
        fights: words.get(&FIGHTS)?.unwrap_or(0),
        seed: words.get(&SEED)?,
        changes: words.texts(&TRY).into_iter().map(change).collect(),
        with: words.texts(&WITH),
        ..SimulateRequest::default()
    })))
}
