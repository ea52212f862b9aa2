//! Puts a search for a fair fight into words, the same way for every client.

use crate::odds::{Bar, percent};
use crate::v1::fair_fight::{Trend, Trial, Verdict};
use crate::v1::run_line_response::Reply;
use crate::v1::{Estimate, FairFight, RunLineResponse, Simulation};

impl Trial {
    fn estimate(&self) -> Estimate {
        self.chance.clone().unwrap_or_default()
    }
}

impl FairFight {
    /// What was found, or that nothing was.
    pub fn headline(&self) -> String {
        let Self {
            varied,
            side,
            percent: aim,
            nearest,
            ..
        } = self;
        let trial = self.trials.iter().find(|trial| trial.value == *nearest);
        let chance = trial.map(Trial::estimate).unwrap_or_default().as_chance();
        let why = match self.verdict() {
            Verdict::Found => {
                return format!(
                    "With {varied} at {nearest}, the chance for {side} is {chance}, near the {aim}% that you asked for."
                );
            }
            Verdict::StepsOver => self.step(),
            Verdict::AlwaysAbove => ": it is higher at every value tried".to_owned(),
            Verdict::AlwaysBelow => ": it is lower at every value tried".to_owned(),
            Verdict::Unspecified => String::new(),
        };
        let [from, to] =
            [self.trials.first(), self.trials.last()].map(|it| it.map_or(0, |it| it.value));
        format!(
            "The nearest is {varied} at {nearest}, where the chance for {side} is {chance}. No value from {from} to {to} brings it close to {aim}%{why}."
        )
    }

    /// Where the chance passes the aim.
    fn step(&self) -> String {
        let is_below = |it: &Trial| it.estimate().value < f64::from(self.percent) / 100.0;
        let mut pairs = self.trials.iter().zip(self.trials.iter().skip(1));
        let at = |it: &Trial| format!("{} at {}", percent(it.estimate().value), it.value);
        (pairs.find(|(a, b)| is_below(a) != is_below(b)))
            .map(|(a, b)| format!(": it jumps from {} to {}", at(a), at(b)))
            .unwrap_or_default()
    }

    /// A sentence or two for each thing that may make the headline mislead.
    pub fn caveats(&self) -> Vec<&str> {
        let trend = match self.trend() {
            Trend::Erratic => {
                "The chance both rises and falls over this range, so do not trust the search: a value that it passed over may be nearer. Try a narrower range."
            }
            Trend::Flat if self.trials.len() > 1 => {
                "The values differ by no more than luck could explain. Try a wider range, more fights, or something else to vary."
            }
            _ => "",
        };
        Vec::from_iter(
            [trend, &self.left_out]
                .into_iter()
                .filter(|it| !it.is_empty()),
        )
    }

    /// What the chart shows.
    pub fn legend(&self) -> String {
        format!("the chance for {}, with 95% intervals", self.side)
    }

    /// The chance at each value that was tried.
    pub fn bars(&self) -> Vec<Bar> {
        let bar = |trial: &Trial| {
            let mark = if trial.value == self.nearest {
                " ← nearest"
            } else {
                ""
            };
            Bar {
                label: trial.value.to_string(),
                chance: trial.estimate().value,
                text: trial.estimate().as_chance() + mark,
            }
        };
        self.trials.iter().map(bar).collect()
    }

    /// The heading of its `lines`.
    pub fn lines_title(&self) -> String {
        format!("To make it {}", self.nearest)
    }
}

impl Simulation {
    /// The heading of its chart of wins.
    pub fn wins_title(&self) -> String {
        match &self.fair_fight {
            Some(found) => format!("Who wins at {}", found.nearest),
            None => "Who wins".to_owned(),
        }
    }

    /// As the table line replies. Its outcome is the value that a search found, if it found one.
    pub fn into_reply(self) -> RunLineResponse {
        let found = (self.fair_fight.as_ref()).filter(|it| it.verdict() == Verdict::Found);
        RunLineResponse {
            outcome: found.map(|it| it.nearest.to_string()).unwrap_or_default(),
            reply: Some(Reply::Simulation(self)),
            ..RunLineResponse::default()
        }
    }
}
