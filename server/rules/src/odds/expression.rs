//! The odds of a dice expression.

use std::collections::BTreeMap;

use longbox_dice::{Expression, Faces, NoOdds};
use longbox_proto::v1::{DiceStream, Distribution, Estimate, Total};

use super::estimate;
use crate::decide::bad_notation;
use crate::{Decided, Dice, Reason, Refusal, ScratchDice};

const MAX_SAMPLES: u32 = 20_000;
const MAX_SAMPLED_FACES: u64 = 1_000_000;

/// Exact if there is a formula, and otherwise sampled.
pub fn distribution(text: &str, at_least: Option<i64>) -> Decided<Distribution> {
    let expression: Expression = text.parse().map_err(bad_notation)?;
    let figures = match expression.odds() {
        Ok(odds) => worked_out(&odds, at_least),
        Err(NoOdds::NoFormula) => sampled(&expression, at_least),
        Err(limit) => {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                limit.to_string(),
                "Use fewer dice, or dice with fewer sides.",
            ));
        }
    };
    Ok(Distribution {
        expression: expression.to_string(),
        at_least,
        ..figures
    })
}

fn worked_out(odds: &longbox_dice::Distribution, at_least: Option<i64>) -> Distribution {
    let total = |(total, ways): &(i64, _)| Total {
        total: *total,
        chance: Some(estimate::exact(&odds.chance(Clone::clone(ways)))),
    };
    let totals: Vec<Total> = odds.ways.iter().map(total).collect();
    let mean = odds.mean.as_ref().map_or_else(
        || {
            let value = totals
                .iter()
                .map(|one| {
                    one.total as f64 * one.chance.as_ref().map_or(0.0, |chance| chance.value)
                })
                .sum();
            Estimate {
                fraction: String::new(),
                value,
                low: value,
                high: value,
            }
        },
        estimate::exact,
    );
    let at_least_chance = at_least.map(|least| match estimate::exact(&odds.at_least(least)) {
        bound if odds.horizon.is_some_and(|horizon| least > horizon) => Estimate {
            high: bound.high,
            ..Estimate::default()
        },
        chance => chance,
    });
    Distribution {
        totals,
        mean: Some(mean),
        at_least_chance,
        ..Distribution::default()
    }
}

/// Counts its faces, since one roll may take thousands.
#[derive(Default)]
struct Counted(ScratchDice, u64);

impl Faces for Counted {
    type Error = std::convert::Infallible;

    fn face(&mut self, sides: u32) -> Result<u32, Self::Error> {
        self.1 += 1;
        Ok(Dice::face(&mut self.0, DiceStream::Open, sides))
    }
}

fn sampled(expression: &Expression, at_least: Option<i64>) -> Distribution {
    let (mut dice, mut samples, mut seen) = (Counted::default(), 0, BTreeMap::<i64, f64>::new());
    while samples < MAX_SAMPLES && dice.1 < MAX_SAMPLED_FACES {
        let Ok(roll) = expression.roll(&mut dice);
        *seen.entry(roll.total).or_default() += 1.0;
        samples += 1;
    }
    Distribution {
        totals: seen
            .iter()
            .map(|(&total, &times)| Total {
                total,
                chance: Some(estimate::share(times, samples)),
            })
            .collect(),
        mean: Some(estimate::mean(
            seen.iter().map(|(&total, &times)| (total as f64, times)),
        )),
        at_least_chance: at_least.map(|least| {
            estimate::share(seen.range(least..).map(|(_, times)| times).sum(), samples)
        }),
        samples,
        ..Distribution::default()
    }
}
