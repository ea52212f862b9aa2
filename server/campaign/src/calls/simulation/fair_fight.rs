//! Searching for the value that makes a fight fair.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use longbox_proto::v1::{FairFight, Simulation, simulate_request};
use longbox_rules::odds::{Endings, Search};
use longbox_rules::verbs::shared::CHANCE;
use longbox_rules::{Reason, Refusal, names};

use super::at_most;
use super::job::Job;
use super::varying::{Setup, Varied};
use crate::faults;
use crate::heavy::checkpoint;

const MAX_FIGHTS_A_VALUE: usize = 10_000;
const USUAL_PERCENT: u32 = 50;
const USUAL_SIDE: &str = "heroes";

/// What a search was asked for.
pub(super) struct Aim {
    varied: Varied,
    range: RangeInclusive<i32>,
    percent: u32,
    side: String,
}

/// What can be told before the search, from one fight with each value.
struct Survey {
    /// Those that the rules allow.
    values: Vec<i32>,
    left_out: String,
    side: String,
}

impl Aim {
    pub fn checked(
        asked: simulate_request::Search,
        setup: &Setup,
        fights: u32,
    ) -> Result<Self, Refusal> {
        let varied = Varied::checked(&asked, setup)?;
        let Some((from, to)) = asked.from.zip(asked.to) else {
            let hint = "Give the least value with --from, and the greatest with --to.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "A search needs a range.",
                hint,
            ));
        };
        if from > to {
            let message = format!("There are no values from {from} up to {to}.");
            return Err(Refusal::bad_value(message, "Swap --from and --to."));
        }
        if to.saturating_sub(from) > Search::MAX_SPAN {
            let message = format!("A search's ends are at most {} apart.", Search::MAX_SPAN);
            return Err(Refusal::new(
                Reason::LimitExceeded,
                message,
                "Bring --from and --to closer.",
            ));
        }
        at_most(
            MAX_FIGHTS_A_VALUE,
            "fights for each value of a search",
            fights as usize,
        )?;
        Ok(Self {
            varied,
            range: from..=to,
            percent: match asked.percent {
                0 => USUAL_PERCENT,
                percent => CHANCE.checked(percent)?,
            },
            side: asked.side,
        })
    }

    pub fn most_trials(&self) -> u32 {
        Search::most_trials(self.range.clone().count()) as u32
    }

    /// A game may allow only some numbers, such as its ranks', so a refusal just leaves a value out.
    fn survey(&self, setup: &Setup) -> Result<Survey, Refusal> {
        let (mut values, mut refused, mut endings) = (Vec::new(), Vec::new(), Endings::default());
        for value in self.range.clone() {
            let ending = (setup.at(&self.varied, value)).and_then(|(it, _)| it.play(0, 0));
            // A caller who has left is no fault of the value's.
            checkpoint()?;
            match ending {
                Ok(ending) => {
                    values.push(value);
                    endings.add(ending);
                }
                Err(refusal) => refused.push((value, refusal)),
            }
        }
        let count = refused.len();
        let left_out = match refused.into_iter().next() {
            Some((_, refusal)) if values.is_empty() => return Err(refusal),
            Some((value, refusal)) if count == 1 => {
                format!("{value} was left out: {}", refusal.message)
            }
            Some((value, refusal)) => {
                format!(
                    "{count} values were left out, such as {value}: {}",
                    refusal.message
                )
            }
            None => String::new(),
        };
        Ok(Survey {
            values,
            left_out,
            side: self.side_among(&endings.report(0, ""))?,
        })
    }

    fn side_among(&self, fights: &Simulation) -> Result<String, Refusal> {
        let sides = || fights.wins.iter().map(|side| (&side.name, &side.name));
        let side = match self.side.as_str() {
            "" => names::choose("side", USUAL_SIDE, sides())
                .or_else(|unknown| fights.casualties.first().map(|it| &it.side).ok_or(unknown)),
            side => names::choose("side in this fight called", side, sides()),
        };
        side.cloned()
    }
}

/// Every value is played with the same seed, so that luck differs between them as little as it can.
pub(super) async fn search(job: &Arc<Job>, setup: Setup, aim: Aim) -> Result<Simulation, Refusal> {
    let (varied, percent) = (aim.varied.in_words(&setup), aim.percent);
    let asked = Arc::new((setup, aim));
    let shared = Arc::clone(&asked);
    let survey = job.compute(move || shared.1.survey(&shared.0)).await?;

    let (mut search, mut played) = (Search::new(survey.values, percent), BTreeMap::new());
    while let Some(value) = search.wanted() {
        let shared = Arc::clone(&asked);
        let staged = job.compute(move || shared.0.at(&shared.1.varied, value));
        let (scenario, lines) = staged.await?;
        let simulation = job.play(scenario).await?;
        let wins = simulation.wins.iter().find(|it| it.name == survey.side);
        search.record(
            value,
            wins.and_then(|it| it.estimate.clone()).unwrap_or_default(),
        );
        played.insert(value, (simulation, lines));
    }

    let outcome = search.outcome();
    let (simulation, lines) = played
        .remove(&outcome.nearest)
        .ok_or_else(faults::internal)?;
    let fair_fight = Some(FairFight {
        varied,
        side: survey.side,
        lines,
        left_out: survey.left_out,
        ..outcome
    });
    Ok(Simulation {
        fair_fight,
        ..simulation
    })
}
