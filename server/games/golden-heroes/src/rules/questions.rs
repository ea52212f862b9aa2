//! The kinds of prompt, and the words that answer them.

use longbox_rules::{Decided, Offer, Prompt, Refusal};

use crate::model::{Decision, Table};
use crate::rules::attack::{dodging, respond};
use crate::rules::contest::resist;
use crate::rules::criticals::question;
use crate::rules::hero_points;
use crate::rules::holds::{judo, throw};
use crate::stats::hooks::response::Response;
use crate::stats::registry;

const ALL: &[&Question] = &[
    &respond::QUESTION,
    &resist::QUESTION,
    &question::QUESTION,
    &hero_points::question::QUESTION,
    &judo::QUESTION,
    &throw::QUESTION,
    &dodging::QUESTION,
];

/// A keyword that answers a prompt, and what it means.
type Answer = (&'static str, &'static str);

/// One kind of prompt. Its functions are given the prompt's subject.
pub struct Question {
    /// Stored in the log, so it never changes.
    pub topic: &'static str,
    /// Its options, other than Combat Responses.
    pub answers: &'static [Answer],
    /// Fills in the legal answers as things stand.
    pub offer: fn(&Table, u32, &mut Offer),
    /// The rule that keeps an option off the offer.
    pub why_not: fn(&Table, u32, &str) -> Option<Refusal>,
    /// Acts on an option that was offered, and its arguments.
    pub answered: fn(&mut Decision, u32, &str, &[String]) -> Decided,
}

fn asked_by(prompt: &Prompt) -> Option<&'static Question> {
    (ALL.iter().copied()).find(|question| question.topic == prompt.topic)
}

pub fn offer(table: &Table, prompt: &Prompt, offer: &mut Offer) {
    if let Some(asked) = asked_by(prompt) {
        (asked.offer)(table, prompt.subject, offer);
    }
}

pub fn why_not(table: &Table, prompt: &Prompt, option: &str) -> Option<Refusal> {
    (asked_by(prompt)?.why_not)(table, prompt.subject, option)
}

pub fn answered(cx: &mut Decision, prompt: &Prompt, option: &str, arguments: &[String]) -> Decided {
    asked_by(prompt).map_or(Ok(()), |asked| {
        (asked.answered)(cx, prompt.subject, option, arguments)
    })
}

/// Every answer of every response and question, gathered as the crate compiles.
pub const ANSWERS: &[Answer] = GATHERED.answers.split_at(GATHERED.count).0;

const GATHERED: &Gathered = &{
    let mut gathered = Gathered {
        answers: [("", ""); 128],
        count: 0,
    };
    gathered.responses(registry::RESPONSES);
    let mut powers = registry::POWERS;
    while let [power, rest @ ..] = powers {
        gathered.responses(power.responses);
        powers = rest;
    }
    let mut questions = ALL;
    while let [question, rest @ ..] = questions {
        gathered.answers(question.answers);
        questions = rest;
    }
    gathered
};

/// Stands in for a `Vec`, which a constant cannot build. Overfilling it fails the build.
struct Gathered {
    answers: [Answer; 128],
    count: usize,
}

impl Gathered {
    const fn responses(&mut self, mut responses: &[Response]) {
        while let [response, rest @ ..] = responses {
            self.answers(&[(response.name, response.summary)]);
            responses = rest;
        }
    }

    const fn answers(&mut self, mut answers: &[Answer]) {
        while let [answer, rest @ ..] = answers {
            self.answers[self.count] = *answer;
            self.count += 1;
            answers = rest;
        }
    }
}
