//! Lays chances out in words and bars, the same way for every client.

use crate::v1::{Distribution, Estimate, NamedEstimate, Prospect, Simulation};

/// The most bars in a chart. Past that, each stands for a run of totals.
const MAX_BARS: i64 = 24;

/// Tails that hold less than this are gathered into the end bars of a long chart.
const TAIL: f64 = 0.0005;

/// A fraction longer than this tells a person nothing.
const MAX_FRACTION: usize = 15;

/// One bar of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// What it is the chance of.
    pub label: String,
    /// From 0 to 1.
    pub chance: f64,
    /// The chance, in words.
    pub text: String,
}

/// `16.7%`. Only a certainty reads `100%`, and only an impossibility `0%`.
pub fn percent(chance: f64) -> String {
    match 100.0 * chance {
        share if share > 0.0 && share < 0.05 => "<0.1%".to_owned(),
        share if (99.95..100.0).contains(&share) => ">99.9%".to_owned(),
        share => format!("{share:.1}").trim_end_matches(".0").to_owned() + "%",
    }
}

impl Estimate {
    /// As a chance: `16.7% (1/6)`, or `16.7% (15.9% to 17.4%)`.
    pub fn as_chance(&self) -> String {
        self.in_words(percent)
    }

    /// As a mean: `3.5 (7/2)`, or `3.5 (3.4 to 3.6)`.
    pub fn as_mean(&self) -> String {
        self.in_words(|mean| {
            format!("{mean:.2}")
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned()
        })
    }

    fn in_words(&self, number: fn(f64) -> String) -> String {
        let value = number(self.value);
        if self.low < self.high {
            format!("{value} ({} to {})", number(self.low), number(self.high))
        } else if self.fraction.contains('/') && self.fraction.len() <= MAX_FRACTION {
            format!("{value} ({})", self.fraction)
        } else {
            value
        }
    }
}

fn bar(label: impl Into<String>, estimate: Option<&Estimate>) -> Bar {
    let estimate = estimate.cloned().unwrap_or_default();
    Bar {
        label: label.into(),
        chance: estimate.value,
        text: estimate.as_chance(),
    }
}

fn named_bar(named: &NamedEstimate) -> Bar {
    bar(&named.name, named.estimate.as_ref())
}

/// A bar for each value, or for each run of values if there are many.
fn histogram(chances: &[(i64, f64)]) -> Vec<Bar> {
    let past_tail = |so_far: &mut f64, &(value, chance): &(i64, f64)| {
        *so_far += chance;
        Some((*so_far > TAIL || chances.len() <= MAX_BARS as usize).then_some(value))
    };
    let low = chances
        .iter()
        .scan(0.0, past_tail)
        .flatten()
        .next()
        .unwrap_or(0);
    let high = chances
        .iter()
        .rev()
        .scan(0.0, past_tail)
        .flatten()
        .next()
        .unwrap_or(low);
    let width = if chances.len() <= MAX_BARS as usize {
        1
    } else {
        (high - low) / MAX_BARS + 1
    };
    let place = |value: i64| (value.clamp(low, high.max(low)) - low) / width;
    let runs = chances.chunk_by(|a, b| place(a.0) == place(b.0));
    let bars = runs.map(|run| {
        let (first, last, chance) = (
            run[0].0,
            run[run.len() - 1].0,
            run.iter().map(|(_, chance)| chance).sum(),
        );
        let label = match (first < low, last > high) {
            (true, _) => format!("up to {last}"),
            (_, true) => format!("{first} or more"),
            _ if first == last => first.to_string(),
            _ => format!("{first} to {last}"),
        };
        Bar {
            label,
            chance,
            text: percent(chance),
        }
    });
    bars.collect()
}

/// How a figure was reached.
pub fn method(samples: u32) -> String {
    match samples {
        0 => "exact".to_owned(),
        samples => format!("sampled {samples} times, with 95% intervals"),
    }
}

impl Distribution {
    /// The chart.
    pub fn bars(&self) -> Vec<Bar> {
        if self.totals.len() <= MAX_BARS as usize {
            return self
                .totals
                .iter()
                .map(|one| bar(one.total.to_string(), one.chance.as_ref()))
                .collect();
        }
        histogram(&Vec::from_iter(self.totals.iter().map(|one| {
            (
                one.total,
                one.chance.as_ref().map_or(0.0, |chance| chance.value),
            )
        })))
    }

    /// The mean, and the chance that was asked for.
    pub fn summary(&self) -> String {
        let asked = self
            .at_least
            .zip(self.at_least_chance.as_ref())
            .map(|(least, chance)| format!("; at least {least}: {}", chance.as_chance()));
        format!(
            "Mean {}{}",
            self.mean.clone().unwrap_or_default().as_mean(),
            asked.unwrap_or_default()
        )
    }
}

impl Prospect {
    /// The chance of each outcome, and of each harm. Success goes without its opposite.
    pub fn bars(&self) -> Vec<Bar> {
        let outcomes = self
            .outcomes
            .iter()
            .filter(|outcome| outcome.name != "failure" || self.outcomes.len() == 1);
        let mut bars: Vec<Bar> = outcomes.map(named_bar).collect();
        for risk in &self.risks {
            let whose = |bar: Bar| Bar {
                label: format!("{} {}", risk.character_name, bar.label),
                ..bar
            };
            let tracks =
                Vec::from_iter(risk.losses.iter().map(|loss| loss.name.as_str())).join(" or ");
            let loses = (!tracks.is_empty())
                .then(|| bar(format!("loses {tracks}"), risk.any_loss.as_ref()));
            bars.extend(
                loses
                    .into_iter()
                    .chain(risk.conditions.iter().map(named_bar))
                    .map(whose),
            );
        }
        bars
    }

    /// A sentence for each character's mean losses.
    pub fn losses(&self) -> Vec<String> {
        let hurt = self.risks.iter().filter(|risk| !risk.losses.is_empty());
        let sentences = hurt.map(|risk| {
            let each = risk.losses.iter().map(|loss| {
                format!(
                    "{} {}",
                    loss.name,
                    loss.estimate.clone().unwrap_or_default().as_mean()
                )
            });
            format!(
                "{} loses on average: {}",
                risk.character_name,
                Vec::from_iter(each).join(", ")
            )
        });
        sentences.collect()
    }

    /// A sentence for each later choice that it takes as made.
    pub fn caveats(&self) -> Vec<String> {
        let each = self.assumptions.iter();
        each.map(|it| format!("Taken as chosen: {it}")).collect()
    }
}

impl Simulation {
    /// Who wins.
    pub fn win_bars(&self) -> Vec<Bar> {
        let draws = self
            .draws
            .as_ref()
            .filter(|draws| draws.value > 0.0)
            .map(|draws| bar("nobody", Some(draws)));
        self.wins.iter().map(named_bar).chain(draws).collect()
    }

    /// How many rounds it takes.
    pub fn round_bars(&self) -> Vec<Bar> {
        let shares = (1..)
            .zip(&self.rounds)
            .map(|(rounds, &times)| (rounds, f64::from(times) / f64::from(self.fights.max(1))));
        histogram(&Vec::from_iter(
            shares.skip_while(|(_, share)| *share == 0.0),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_reads_as_one() {
        assert_eq!(
            [0.0, 1e-9, 1.0 / 6.0, 0.5, 0.9999, 1.0].map(percent),
            ["0%", "<0.1%", "16.7%", "50%", ">99.9%", "100%"]
        );
    }

    #[test]
    fn a_long_chart_is_gathered_into_runs_that_lose_nothing() {
        let bars = histogram(&Vec::from_iter((1..=100).map(|total| (total, 0.01))));
        assert_eq!(
            (bars.len(), bars[0].label.as_str(), bars[19].text.as_str()),
            (20, "1 to 5", "5%")
        );
    }
}
