//! The verbs that look ahead, and the one that plays for you.

use longbox_proto::v1::autoplay::Who;
use longbox_proto::v1::get_odds_request::Subject;
use longbox_proto::v1::simulate_request::Change;
use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::{Autoplay, GetOddsRequest, SimulateRequest};

use super::campaign_verbs::viewpoint;
use super::{Flag, Language, Reads, Request, Verb, Words};
use crate::Decided;

pub(super) const GROUPS: &[(&str, &[Verb])] = &[("Looking ahead", &[ODDS, AUTO, SIMULATE])];

const ODDS: Verb = Verb {
    name: "odds",
    takes: "[DICE-OR-LINE...]",
    flags: &[
        Flag::value(
            "at-least",
            "TOTAL",
            "For dice: the chance of this total or more",
        ),
        Flag::value(
            "prompt",
            "ID",
            "With nothing else: this prompt, rather than your oldest",
        ),
    ],
    summary: "Show the chances of some dice, of a line such as an attack, or of each answer to your prompt",
    example: "odds 20d6 --at-least 80",
    reads: Reads::Odds,
};

const AUTO: Verb = Verb {
    name: "auto",
    takes: "[NAME...]",
    flags: &[Flag::value(
        "side",
        "SIDE",
        "Play everyone on a side, until someone else must choose",
    )],
    summary: "Play a character's turn, or answer their prompt, by the game's usual tactics",
    example: "auto --side villains",
    reads: Reads::Command(|words| {
        let who = match (words.rest(0), words.text("side")) {
            (name, side) if name.is_empty() == side.is_empty() => {
                return Err(words.misused("Give a name or --side, and not both."));
            }
            (name, side) if side.is_empty() => Who::Character(name),
            (_, side) => Who::Side(side),
        };
        Ok(Autoplay { who: Some(who) }.into())
    }),
};

const SIMULATE: Verb = Verb {
    name: "simulate",
    takes: "",
    flags: &[
        Flag::value("fights", "N", "How many times; 1,000 unless given"),
        Flag::value("seed", "N", "Gives the same figures again"),
        Flag::value(
            "try",
            "LINE...",
            "A change to make first, which is not logged",
        ),
    ],
    summary: "Play the fight to its end many times, off the log; for referees",
    example: "simulate --fights 2000 --try \"remove Thug1\"",
    reads: Reads::Simulate,
};

fn request(words: &Words, subject: Subject) -> Decided<Request> {
    let at_least = words.number("at-least")?;
    let request = GetOddsRequest {
        viewpoint: Some(viewpoint(words)?),
        subject: Some(subject),
        at_least,
        ..GetOddsRequest::default()
    };
    Ok(Request::Odds(Box::new(request)))
}

pub(super) fn odds(words: &Words) -> Decided<Request> {
    match words.rest(0) {
        dice if dice.is_empty() => {
            request(words, Subject::Prompt(words.number("prompt")?.unwrap_or(0)))
        }
        dice => request(words, Subject::Expression(dice)),
    }
}

/// `odds attack …`. The line's flags are its own, and it can be asked only of the present.
pub(super) fn odds_of_line(language: &Language, odds: &Verb, line: &[String]) -> Decided<Request> {
    let words = Words::sort(odds, &[])?;
    if !matches!(language.verb_of(line)?.0.reads, Reads::Command(_)) {
        return Err(words.misused("That line only asks a question, and has no odds."));
    }
    match language.read_words(line)? {
        Request::Command(command) => request(&words, Subject::Command(*command)),
        help => Ok(help),
    }
}

pub(super) fn simulate(words: &Words) -> Decided<Request> {
    Ok(Request::Simulate(SimulateRequest {
        viewpoint: Some(viewpoint(words)?),
        fights: words.number("fights")?.unwrap_or(0),
        seed: words.number("seed")?,
        changes: words
            .all("try")
            .into_iter()
            .map(|line| Change {
                given: Some(Given::Line(line)),
            })
            .collect(),
        ..SimulateRequest::default()
    }))
}
