//! Telling a commit that would now be worded differently from one that would be decided differently.
//!
//! A decision is its facts, in order, and its outcomes. Text, audiences, glimpses and remarks are
//! wording, and so are the fields of a fact that only explain it. Anything not known to be wording
//! counts as decided, so a doubt is reported.

use std::collections::BTreeSet;
use std::fmt;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Audience, Event, PromptOffered};
use longbox_rules::{Readers, Refusal, Told};

use super::changed_field::ChangedField;
use super::unworded::Unworded;

/// How a commit compares with its command decided again.
pub enum Likeness {
    Same,
    Reworded,
    Different(Difference),
}

/// The first way in which the rules would now decide otherwise. It reads on from "would".
pub enum Difference {
    Refused(Refusal),
    /// The same kind of fact, with another value in it.
    Field(ChangedField),
    /// The kinds of the facts at which the two part; `None` where one has no more.
    Facts {
        then: Option<String>,
        now: Option<String>,
    },
    Outcome,
    Untold,
}

impl Likeness {
    /// `wording` is the game's [`WORDING`](longbox_rules::GameState::WORDING).
    pub fn of(logged: &[Told], again: Result<Vec<Told>, Refusal>, wording: &[&str]) -> Self {
        let again = match again {
            Ok(again) => again,
            Err(refusal) => return Self::Different(Difference::Refused(refusal)),
        };
        if shown(logged).map(Exactly).eq(shown(&again).map(Exactly)) {
            return Self::Same;
        }
        let (mut then, mut now) = (facts(logged), facts(&again));
        let kind = |fact: Option<&Fact>| fact.map(|fact| fact.kind().to_owned());
        loop {
            match (then.next(), now.next()) {
                (None, None) if outcomes(logged).eq(outcomes(&again)) => return Self::Reworded,
                (None, None) => return Self::Different(Difference::Outcome),
                (Some(then), Some(now)) if are_alike(then, now, wording) => {}
                (Some(then), Some(now))
                    if then.kind() == now.kind()
                        && let Some(field) = changed_field(then, now, wording) =>
                {
                    return Self::Different(Difference::Field(field));
                }
                (then, now) => {
                    let (then, now) = (kind(then), kind(now));
                    return Self::Different(Difference::Facts { then, now });
                }
            }
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => {
                write!(f, "refuse it: {}", refusal.message.trim_end_matches('.'))
            }
            Self::Field(ChangedField { path, then, now }) => {
                write!(f, "make `{path}` {now}, where it was {then}")
            }
            Self::Facts { then, now } => match (then, now) {
                (Some(then), Some(now)) if then == now => write!(f, "give another `{now}`"),
                (Some(then), Some(now)) => write!(f, "give `{now}` in place of `{then}`"),
                (Some(then), None) => write!(f, "stop before `{then}`"),
                (None, now) => write!(f, "go on to `{}`", now.as_deref().unwrap_or_default()),
            },
            Self::Outcome => f.write_str("give another outcome"),
            Self::Untold => f.write_str("decide it otherwise"),
        }
    }
}

/// Compares as a [`Told`] does. But `==` hands even empty fields to `memcmp`, and with AVX-512 that
/// takes a slow fault on each one's dangling pointer: a tenth of an audit.
struct Exactly<'a>(&'a Told);

impl PartialEq for Exactly<'_> {
    fn eq(&self, Self(other): &Self) -> bool {
        fn same<T: PartialEq>(one: &[T], other: &[T]) -> bool {
            one.len() == other.len() && (one.is_empty() || one == other)
        }
        let have_same_readers = match (&self.0.readers, &other.readers) {
            (
                Readers::Only(Audience {
                    seats,
                    characters,
                    sides,
                    scenes,
                }),
                Readers::Only(other),
            ) => {
                same(seats, &other.seats)
                    && same(characters, &other.characters)
                    && same(sides, &other.sides)
                    && same(scenes, &other.scenes)
            }
            (readers, others) => readers == others,
        };
        let Event {
            kind,
            text,
            label,
            role,
            characters,
            outcome,
            glimpse,
            scene_id: scene,
            beat,
            fact,
        } = &self.0.event;
        let other = &other.event;
        let words = [
            (kind, &other.kind),
            (text, &other.text),
            (label, &other.label),
            (outcome, &other.outcome),
        ];
        have_same_readers
            && (words.iter()).all(|(one, other)| same(one.as_bytes(), other.as_bytes()))
            && same(characters, &other.characters)
            && (role, glimpse, scene) == (&other.role, &other.glimpse, &other.scene_id)
            && (beat, fact) == (&other.beat, &other.fact)
    }
}

fn shown(told: &[Told]) -> impl Iterator<Item = &Told> {
    told.iter().filter(|told| told.readers != Readers::Server)
}

fn facts(told: &[Told]) -> impl Iterator<Item = &Fact> {
    let facts = shown(told).filter_map(|told| told.event.fact.as_ref());
    facts.filter(|fact| !matches!(fact, Fact::Remarked(_)))
}

fn outcomes(told: &[Told]) -> impl Iterator<Item = &str> {
    let full = shown(told).filter(|told| !told.event.glimpse);
    full.map(|told| told.event.outcome.as_str())
        .filter(|outcome| !outcome.is_empty())
}

fn are_alike(then: &Fact, now: &Fact, wording: &[&str]) -> bool {
    let bytes = |fact| Unworded::of(fact, wording);
    match (then, now) {
        (Fact::PromptOffered(then), Fact::PromptOffered(now)) => {
            then.prompt == now.prompt && answers(then) == answers(now)
        }
        _ => then == now || bytes(then).is_some_and(|then| Some(then) == bytes(now)),
    }
}

fn changed_field(then: &Fact, now: &Fact, wording: &[&str]) -> Option<ChangedField> {
    let unworded = |fact| Unworded::of(fact, wording)?.message();
    ChangedField::first(&unworded(then)?, &unworded(now)?)
}

/// The verbs that an offer allows. How it spells out their arguments is wording.
fn answers(offered: &PromptOffered) -> BTreeSet<&str> {
    let names = offered.options.iter().map(|option| &option.name);
    names.filter_map(|name| name.split(' ').next()).collect()
}
