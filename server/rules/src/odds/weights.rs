//! Adding many plays up into one prospect.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::v1::{Estimate, NamedEstimate, Prospect, Risk};
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::estimate;
use crate::{CharacterId, Game, Table};

/// All that is noted of one play.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Upshot {
    pub outcome: String,
    /// What was taken from each track, by its label.
    pub losses: Vec<(CharacterId, String, i32)>,
    pub conditions: Vec<(CharacterId, String)>,
}

/// How likely each result is.
pub(super) struct Weights {
    pub chances: BTreeMap<Upshot, BigRational>,
    /// 0 if they are exact.
    pub samples: u32,
}

impl Weights {
    fn times(&self, chance: &BigRational) -> f64 {
        (chance.to_f64().unwrap_or_default() * f64::from(self.samples)).round()
    }

    fn chance(&self, holds: impl Fn(&Upshot) -> bool) -> Option<Estimate> {
        let chance = self
            .chances
            .iter()
            .filter(|(result, _)| holds(result))
            .map(|(_, chance)| chance)
            .sum();
        Some(if self.samples == 0 {
            estimate::exact(&chance)
        } else {
            estimate::share(self.times(&chance), self.samples)
        })
    }

    fn mean(&self, of: impl Fn(&Upshot) -> i32) -> Option<Estimate> {
        let results = self.chances.iter();
        Some(match self.samples {
            0 => estimate::exact(
                &results
                    .map(|(result, chance)| chance * BigRational::from_integer(of(result).into()))
                    .sum(),
            ),
            _ => estimate::mean(
                results.map(|(result, chance)| (f64::from(of(result)), self.times(chance))),
            ),
        })
    }

    pub fn prospect<G: Game>(&self, choice: String, table: &Table<G>) -> Prospect {
        let results = || self.chances.keys();
        let outcomes: BTreeSet<&String> = results()
            .map(|result| &result.outcome)
            .filter(|outcome| !outcome.is_empty())
            .collect();
        let tracks: BTreeSet<_> = results()
            .flat_map(|result| &result.losses)
            .map(|(who, track, _)| (*who, track))
            .collect();
        let conditions: BTreeSet<_> = results().flat_map(|result| &result.conditions).collect();
        let at_risk: BTreeSet<CharacterId> = tracks
            .iter()
            .map(|found| found.0)
            .chain(conditions.iter().map(|found| found.0))
            .collect();
        let lost = |result: &Upshot, who, track| {
            result
                .losses
                .iter()
                .find(|loss| (loss.0, &loss.1) == (who, track))
                .map_or(0, |loss| loss.2)
        };
        let named = |name: &String, estimate| NamedEstimate {
            name: name.clone(),
            estimate,
        };
        let risk = |who| Risk {
            character_name: table.name(who).to_owned(),
            losses: tracks
                .iter()
                .filter(|found| found.0 == who)
                .map(|&(_, track)| named(track, self.mean(|result| lost(result, who, track))))
                .collect(),
            any_loss: self.chance(|result| result.losses.iter().any(|loss| loss.0 == who)),
            conditions: conditions
                .iter()
                .filter(|found| found.0 == who)
                .map(|found| {
                    named(
                        &found.1,
                        self.chance(|result| result.conditions.contains(found)),
                    )
                })
                .collect(),
        };
        Prospect {
            assumptions: Vec::new(),
            choice,
            samples: self.samples,
            outcomes: outcomes
                .into_iter()
                .map(|outcome| named(outcome, self.chance(|result| result.outcome == *outcome)))
                .collect(),
            risks: at_risk.into_iter().map(risk).collect(),
        }
    }
}
