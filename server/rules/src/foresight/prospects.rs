//! What a command or an answer may lead to, found by playing it for every fall of the dice.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::transcript;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Answer, Command, Event, Prospect, Prospects};
use num_rational::BigRational;

use super::every_fall::EveryFall;
use super::weights::{Upshot, Weights};
use crate::sheet::Sight;
use crate::{
    CharacterId, Decided, Decision, Dice, Game, Reason, Refusal, ScratchDice, Table, Viewer, Vitals,
};

/// Past this many plays for one prospect, it is sampled instead.
const MAX_PLAYS: usize = 30_000;
const SAMPLES: u32 = 5_000;
const SCOUTS: u64 = 150;

/// The most prompts answered in one play, and the most characters that it may touch.
const MAX_ANSWERS: usize = 50;
const MAX_TOUCHED: usize = 20;

/// What to give odds for.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A command at the table.
    Command(Box<Command>),
    /// The options of a prompt; 0 for the oldest that the viewer may answer.
    Prompt(u32),
}

/// One command, with one way of meeting it.
struct Trial<'a, G> {
    table: &'a Table<G>,
    viewer: &'a Viewer,
    command: Command,
    /// Given whenever a defender is offered it.
    defence: &'a str,
}

/// What one play showed besides its result.
#[derive(Default)]
struct Seen {
    headline: String,
    defences: Vec<String>,
}

impl<G: Game> Table<G> {
    pub(crate) fn prospects(&self, viewer: &Viewer, subject: &Subject) -> Decided<Prospects> {
        match subject {
            Subject::Command(command) => self.prospects_of_command(viewer, command),
            Subject::Prompt(id) => self.prospects_of_prompt(viewer, *id),
        }
    }

    fn prospects_of_prompt(&self, viewer: &Viewer, id: u32) -> Decided<Prospects> {
        let mut open = self.overview(viewer).prompts.into_iter();
        let Some(prompt) = open.find(|prompt| prompt.yours && [0, prompt.id].contains(&id)) else {
            return Err(Refusal::new(
                Reason::NoSuchPrompt,
                "No such prompt is waiting for you.",
                "Give dice or a line: `odds 3d6`, or `odds attack …`.",
            ));
        };
        let prospects = prompt.options.into_iter().map(|option| {
            let answer = Answer {
                prompt: prompt.id,
                option: option.name.clone(),
                ..Answer::default()
            };
            let command = Command {
                action: Some(answer.into()),
                ..Command::default()
            };
            Trial {
                table: self,
                viewer,
                command,
                defence: "",
            }
            .weigh(option.name)
        });
        Ok(Prospects {
            prospects: prospects.collect::<Decided<_>>()?,
            title: prompt.question,
        })
    }

    fn prospects_of_command(&self, viewer: &Viewer, command: &Command) -> Decided<Prospects> {
        let action = command
            .action
            .as_ref()
            .filter(|action| G::command(action).is_some() || matches!(action, Action::Answer(_)));
        let Some(action) = action else {
            let hint = "For dice, leave out `roll`; for a whole fight, there is `simulate`.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "Odds are given for the game's own commands, such as `attack`.",
                hint,
            ));
        };
        // The plays are the referee's, so the asker's own refusals come first. Only timing is excused.
        let as_given =
            match crate::commands::decide(self, viewer, command, &mut ScratchDice::default()) {
                Err(refusal)
                    if [
                        Reason::NotYourTurn,
                        Reason::PromptOpen,
                        Reason::CannotAfford,
                    ]
                    .contains(&refusal.reason) =>
                {
                    None
                }
                tried => Some(headline(&viewer.sift(&tried?))),
            };
        let is_untimely = as_given.is_none();
        let mut wagers = (G::TACTICS.wagers)(action);
        if wagers.is_empty() {
            wagers.push((String::new(), action.clone()));
        }
        let mut all = Prospects::default();
        for (place, (label, action)) in wagers.into_iter().enumerate() {
            let command = Command {
                action: Some(action),
                force: command.force || is_untimely,
                ask_for_dice: false,
                ..command.clone()
            };
            let trial = |defence| Trial {
                table: self,
                viewer,
                command: command.clone(),
                defence,
            };
            let mut seen = Seen::default();
            match (0..SCOUTS).try_for_each(|run| {
                trial("")
                    .play(&mut EveryFall::scouting(run), &mut seen)
                    .map(drop)
            }) {
                // Such as more points than they have.
                Err(_) if place > 0 => continue,
                scouted => scouted?,
            }
            if place == 0 {
                all.title = as_given.clone().unwrap_or_else(|| seen.headline.clone());
            }
            if seen.defences.is_empty() {
                all.prospects.push(trial("").weigh(label)?);
            }
            for defence in &seen.defences {
                all.prospects.push(
                    Trial {
                        defence,
                        ..trial("")
                    }
                    .weigh(defence.clone())?,
                );
            }
        }
        Ok(all)
    }

    fn vitals_of(&self, who: CharacterId) -> Vitals {
        let mut vitals = Vitals::new(Sight::Sheet);
        if self.roster.get(who).is_some() {
            G::vitals(self, who, &mut vitals);
        }
        vitals
    }
}

fn headline(events: &[Event]) -> String {
    transcript::lines(events)
        .into_iter()
        .next()
        .map(|line| line.text)
        .unwrap_or_default()
}

fn secret() -> Refusal {
    Refusal::new(
        Reason::NotAllowed,
        "Those odds would give away something that you cannot see.",
        "Ask your referee, who can also share every sheet with `setting open-table on`.",
    )
}

impl<G: Game> Trial<'_, G> {
    /// Plays the command, and answers every prompt that it leads to.
    fn play(&self, dice: &mut dyn Dice, seen: &mut Seen) -> Decided<Upshot> {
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
            cx.answer_unasked(&prompt, if is_defence { self.defence } else { "" });
        }

        let mut told = std::mem::take(&mut cx.told);
        told.retain(|told| !told.event.glimpse && told.event.kind != "overridden");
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

    fn weigh(&self, choice: String) -> Decided<Prospect> {
        let weights = match self.every_fall()? {
            Some(chances) => Weights {
                chances,
                samples: 0,
            },
            None => self.sample()?,
        };
        Ok(weights.prospect(choice, self.table))
    }

    /// The chance of each result, unless there are too many falls.
    fn every_fall(&self) -> Decided<Option<BTreeMap<Upshot, BigRational>>> {
        let mut breadth = 0.0;
        for run in 0..SCOUTS {
            let mut scout = EveryFall::scouting(run);
            self.play(&mut scout, &mut Seen::default())?;
            breadth += scout.breadth() / SCOUTS as f64;
        }
        let (mut dice, mut chances, mut seen) = (
            EveryFall::default(),
            BTreeMap::<Upshot, BigRational>::new(),
            Seen::default(),
        );
        for _ in (0..MAX_PLAYS).take_while(|_| breadth <= MAX_PLAYS as f64) {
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

    fn sample(&self) -> Decided<Weights> {
        let (mut dice, mut counts, mut seen) = (
            ScratchDice::default(),
            BTreeMap::<Upshot, u32>::new(),
            Seen::default(),
        );
        for _ in 0..SAMPLES {
            *counts.entry(self.play(&mut dice, &mut seen)?).or_default() += 1;
        }
        let chances = counts
            .into_iter()
            .map(|(result, count)| (result, BigRational::new(count.into(), SAMPLES.into())));
        Ok(Weights {
            chances: chances.collect(),
            samples: SAMPLES,
        })
    }
}
