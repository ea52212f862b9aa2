//! Playing one command for every fall of the dice, or for a sample of them.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use longbox_proto::transcript;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, Event, Prospect};
use num_rational::BigRational;

use super::enumeration::Enumeration;
use super::weights::{Upshot, Weights};
use crate::table::keyword;
use crate::view::Sight;
use crate::{
    CharacterId, Checkpoint, Decided, Decision, Dice, Game, Reason, Refusal, ScratchDice, Table,
    Viewer, Vitals,
};

/// Past this many plays for one prospect, or this many events in them, it is sampled instead.
const MAX_PLAYS: usize = 30_000;
const MAX_EVENTS: f64 = 1_000_000.0;

/// A prospect gets as many samples as make this many events, within these bounds.
const SAMPLED_EVENTS: f64 = 150_000.0;
const SAMPLES: RangeInclusive<u32> = 200..=5_000;

/// The most events in all the plays for one question.
const BUDGET: usize = 5_000_000;

pub(super) const SCOUTS: u64 = 150;

/// The most prompts answered in one play, and the most characters that it may touch.
const MAX_ANSWERS: usize = 50;
const MAX_TOUCHED: usize = 20;

/// The work done for one question. It is counted in events, so that every machine gives one answer.
pub(super) struct Effort<'a> {
    pub events: Cell<usize>,
    pub checkpoint: Checkpoint<'a>,
}

impl Effort<'_> {
    pub fn spend(&self, events: usize) -> Decided {
        self.events.update(|spent| spent + events);
        if self.events.get() > BUDGET {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                "Those odds would take too long to work out.",
                "Name fewer characters, or fix the first faces with --dice.",
            ));
        }
        (self.checkpoint)()
    }
}

/// One command, with one way of meeting it.
pub(super) struct Trial<'a, G> {
    pub table: &'a Table<G>,
    pub viewer: &'a Viewer,
    pub effort: &'a Effort<'a>,
    pub command: Command,
    /// Given whenever a defender is offered it.
    pub defence: &'a str,
}

/// What one play showed besides its result.
#[derive(Default)]
pub(super) struct Seen {
    pub headline: String,
    pub defences: Vec<String>,
    /// What each answer means that was given for a character who had a real choice.
    assumptions: BTreeSet<&'static str>,
}

impl<G: Game> Table<G> {
    fn vitals_of(&self, who: CharacterId) -> Vitals {
        let mut vitals = Vitals::new(Sight::Sheet);
        if self.cast.get(who).is_some() {
            G::vitals(self, who, &mut vitals);
        }
        vitals
    }
}

pub(super) fn headline(events: &[Event]) -> String {
    transcript::lines(events)
        .into_iter()
        .next()
        .map(|line| line.text)
        .unwrap_or_default()
}

/// Whether an event only steers the play. Some of these are the referee's alone, such as the ruling
/// that a critical asks for, but they put no figure into the odds.
fn is_procedure(event: &Event) -> bool {
    match event.fact {
        Some(Fact::Overridden(_)) => true,
        Some(Fact::PromptOpened(_) | Fact::PromptOffered(_) | Fact::PromptClosed(_)) => {
            event.characters.is_empty()
        }
        _ => false,
    }
}

pub(super) fn secret() -> Refusal {
    Refusal::new(
        Reason::NotAllowed,
        "Those odds would give away something that you cannot see.",
        "Ask your referee, who can also share every sheet with `setting open-table on`.",
    )
}

impl<G: Game> Trial<'_, G> {
    /// Plays the command, and answers every prompt that it leads to.
    pub fn play(&self, dice: &mut dyn Dice, seen: &mut Seen) -> Decided<Upshot> {
        let (referee, first_new) = (Viewer::admin(), self.table.prompts.next_id());
        let mut cx = Decision::new(self.table.clone(), &referee, &self.command, dice);
        cx.namer = self.viewer;
        let played = self
            .command
            .action
            .iter()
            .try_for_each(|action| cx.play(action));
        played.map_err(|refusal| {
            if self.viewer.referee {
                refusal
            } else {
                secret()
            }
        })?;
        for _ in 0..MAX_ANSWERS {
            let Some(prompt) = cx
                .prompts
                .iter()
                .find(|prompt| prompt.id >= first_new)
                .cloned()
            else {
                break;
            };
            let is_defence = G::TACTICS.defences.contains(&prompt.topic.as_str());
            for option in prompt.offered.options.iter().filter(|_| is_defence) {
                if !seen.defences.contains(&option.name) {
                    seen.defences.push(option.name.clone());
                }
            }
            let answer = cx.answer_unasked(&prompt, if is_defence { self.defence } else { "" });
            if let Some(answer) = answer.filter(|_| !is_defence && prompt.character.is_some()) {
                let meant = G::ANSWERS.iter().find(|(name, _)| *name == keyword(answer));
                seen.assumptions.extend(meant.map(|(_, meaning)| meaning));
            }
        }

        let mut told = std::mem::take(&mut cx.told);
        self.effort.spend(told.len())?;
        told.retain(|told| !told.event.glimpse && !is_procedure(&told.event));
        let touched: BTreeSet<CharacterId> = told
            .iter()
            .flat_map(|told| &told.event.characters)
            .map(|&id| CharacterId(id))
            .collect();
        let is_seen = |&who: &CharacterId| self.table.sight(self.viewer, who) >= Sight::Sheet;
        if !told.iter().all(|told| self.viewer.may_see(&told.readers))
            || !touched.iter().all(is_seen)
        {
            return Err(secret());
        }
        if touched.len() > MAX_TOUCHED {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!("Odds are given for at most {MAX_TOUCHED} characters at once."),
                "Name fewer.",
            ));
        }
        let events = Vec::from_iter(told.into_iter().map(|told| told.event));
        if seen.headline.is_empty() {
            seen.headline = headline(&events);
        }
        let outcome = Some(transcript::outcome(&events))
            .filter(|outcome| outcome.starts_with(char::is_alphabetic));
        let mut result = Upshot {
            outcome: outcome.unwrap_or_default().to_owned(),
            losses: Vec::new(),
            conditions: Vec::new(),
        };
        for who in touched {
            let (before, after) = (self.table.vitals_of(who), cx.vitals_of(who));
            for track in after.tracks {
                let lost = before
                    .tracks
                    .iter()
                    .find(|old| old.key == track.key)
                    .map_or(0, |old| old.current - track.current);
                result
                    .losses
                    .extend((lost > 0).then_some((who, track.label, lost)));
            }
            let new = after
                .conditions
                .into_iter()
                .filter(|new| before.conditions.iter().all(|old| old.name != new.name));
            result.conditions.extend(new.map(|new| (who, new.name)));
        }
        Ok(result)
    }

    pub fn weigh(&self, choice: String) -> Decided<Prospect> {
        let (mut plays, before) = (0.0, self.effort.events.get());
        let mut seen = Seen::default();
        for run in 0..SCOUTS {
            let mut scout = Enumeration::scouting(run);
            self.play(&mut scout, &mut seen)?;
            plays += scout.breadth() / SCOUTS as f64;
        }
        let events_a_play = (self.effort.events.get() - before) as f64 / SCOUTS as f64;
        let is_small = plays <= MAX_PLAYS as f64 && plays * events_a_play <= MAX_EVENTS;
        let weights = match is_small.then(|| self.enumerate()).transpose()?.flatten() {
            Some(chances) => Weights {
                chances,
                samples: 0,
            },
            None => {
                let affordable = (SAMPLED_EVENTS / events_a_play) as u32 / 100 * 100;
                self.sample(affordable.clamp(*SAMPLES.start(), *SAMPLES.end()))?
            }
        };
        Ok(Prospect {
            assumptions: seen.assumptions.into_iter().map(str::to_owned).collect(),
            ..weights.prospect(choice, self.table)
        })
    }

    /// The chance of each result, unless there are more falls than the scouts found.
    fn enumerate(&self) -> Decided<Option<BTreeMap<Upshot, BigRational>>> {
        let (mut dice, mut chances, mut seen) = (
            Enumeration::default(),
            BTreeMap::<Upshot, BigRational>::new(),
            Seen::default(),
        );
        for _ in 0..MAX_PLAYS {
            *chances.entry(self.play(&mut dice, &mut seen)?).or_default() += dice.chance();
            if dice.breadth().is_infinite() {
                break;
            }
            if !dice.advance() {
                return Ok(Some(chances));
            }
        }
        Ok(None)
    }

    fn sample(&self, samples: u32) -> Decided<Weights> {
        let (mut dice, mut counts, mut seen) = (
            ScratchDice::default(),
            BTreeMap::<Upshot, u32>::new(),
            Seen::default(),
        );
        for _ in 0..samples {
            *counts.entry(self.play(&mut dice, &mut seen)?).or_default() += 1;
        }
        let chances = counts
            .into_iter()
            .map(|(result, count)| (result, BigRational::new(count.into(), samples.into())));
        Ok(Weights {
            chances: chances.collect(),
            samples,
        })
    }
}
