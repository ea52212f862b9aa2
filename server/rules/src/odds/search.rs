//! Choosing which values to try for a fair fight, and judging what they gave.

use std::collections::BTreeMap;

use longbox_proto::v1::fair_fight::{Trend, Trial, Verdict};
use longbox_proto::v1::{Estimate, FairFight};

/// So many values, evenly spread, are tried first. They show a chance that turns back on itself, which
/// halving alone would miss.
const SURVEY: usize = 5;

/// A chance this close to the aim ends the search.
const ON_THE_MARK: f64 = 0.01;

/// A chance this close to the aim counts as found.
const NEAR: f64 = 0.05;

/// A search among some values for the one whose chance is nearest to an aim.
#[derive(Debug)]
pub struct Search {
    values: Vec<i32>,
    percent: u32,
    /// By place in `values`.
    chances: BTreeMap<usize, Estimate>,
}

impl Search {
    /// How far apart the least and the greatest value may be.
    pub const MAX_SPAN: i32 = 1_000;

    /// `values` are rising.
    pub fn new(values: Vec<i32>, percent: u32) -> Self {
        Self {
            values,
            percent,
            chances: BTreeMap::new(),
        }
    }

    /// The most trials among so many values: the survey, and enough halvings to close one of its gaps.
    pub fn most_trials(values: usize) -> usize {
        let widest_gap = values.saturating_sub(1).div_ceil(SURVEY - 1);
        values.min(SURVEY + widest_gap.next_power_of_two().ilog2() as usize)
    }

    /// The value to try next, unless the search is over.
    pub fn wanted(&self) -> Option<i32> {
        let last = self.values.len().checked_sub(1)?;
        let mut survey = (0..SURVEY).map(|step| step * last / (SURVEY - 1));
        if let Some(place) = survey.find(|place| !self.chances.contains_key(place)) {
            return Some(self.values[place]);
        }
        let is_over = self.chances.len() >= Self::most_trials(self.values.len())
            || (self.chances.values()).any(|chance| self.is_within(ON_THE_MARK, chance));
        let (low, high) = self.crossings().find(|(low, high)| high - low > 1)?;
        (!is_over).then(|| self.values[low.midpoint(high)])
    }

    /// Notes the chance that a value gave.
    pub fn record(&mut self, value: i32, chance: Estimate) {
        if let Ok(place) = self.values.binary_search(&value) {
            self.chances.insert(place, chance);
        }
    }

    /// What the trials show. The caller adds the words.
    pub fn outcome(&self) -> FairFight {
        let trials = self.chances.iter().map(|(&place, chance)| Trial {
            value: self.values[place],
            chance: Some(chance.clone()),
        });
        let nearest = (self.chances.iter())
            .min_by(|(_, a), (_, b)| self.miss(a).abs().total_cmp(&self.miss(b).abs()));
        let verdict = nearest.map(|(_, chance)| self.verdict(chance));
        FairFight {
            percent: self.percent,
            trials: trials.collect(),
            nearest: nearest.map_or(0, |(&place, _)| self.values[place]),
            verdict: verdict.unwrap_or_default().into(),
            trend: self.trend().into(),
            ..FairFight::default()
        }
    }

    fn miss(&self, chance: &Estimate) -> f64 {
        chance.value - f64::from(self.percent) / 100.0
    }

    /// 55% is within five points of 50%, though not in binary fractions.
    fn is_within(&self, margin: f64, chance: &Estimate) -> bool {
        self.miss(chance).abs() <= margin + 1e-9
    }

    /// The places of each two neighbouring trials that lie on either side of the aim.
    fn crossings(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.chances.iter().zip(self.chances.iter().skip(1));
        pairs
            .filter(|((_, a), (_, b))| (self.miss(a) < 0.0) != (self.miss(b) < 0.0))
            .map(|((&low, _), (&high, _))| (low, high))
    }

    fn verdict(&self, nearest: &Estimate) -> Verdict {
        if self.is_within(NEAR, nearest) {
            Verdict::Found
        } else if self.crossings().next().is_some() {
            Verdict::StepsOver
        } else if self.miss(nearest) > 0.0 {
            Verdict::AlwaysAbove
        } else {
            Verdict::AlwaysBelow
        }
    }

    fn trend(&self) -> Trend {
        let (mut rises, mut falls) = (false, false);
        for (place, earlier) in &self.chances {
            for (_, later) in self.chances.range(place + 1..) {
                rises |= later.low > earlier.high;
                falls |= later.high < earlier.low;
            }
        }
        match (rises, falls) {
            (true, true) => Trend::Erratic,
            (true, false) => Trend::Rises,
            (false, true) => Trend::Falls,
            (false, false) => Trend::Flat,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use super::*;
    use crate::odds::estimate;

    /// Aims at `percent`, where each value wins so many of 1,000 fights.
    fn search(values: RangeInclusive<i32>, percent: u32, wins: impl Fn(i32) -> i32) -> FairFight {
        let mut search = Search::new(values.collect(), percent);
        while let Some(value) = search.wanted() {
            search.record(value, estimate::share(wins(value).into(), 1_000));
        }
        search.outcome()
    }

    fn judged(found: &FairFight) -> (i32, Verdict, Trend) {
        (found.nearest, found.verdict(), found.trend())
    }

    #[test]
    fn it_finds_the_nearest_value_whichever_way_the_chance_goes() {
        let rising = search(0..=20, 62, |value| 50 * value);
        assert_eq!(judged(&rising), (12, Verdict::Found, Trend::Rises));
        let falling = search(-10..=10, 15, |value| 500 - 50 * value);
        assert_eq!(judged(&falling), (7, Verdict::Found, Trend::Falls));
    }

    #[test]
    fn a_step_anywhere_in_the_widest_range_is_pinned_down_in_thirteen_trials() {
        for step in 1..=Search::MAX_SPAN {
            let found = search(
                0..=Search::MAX_SPAN,
                50,
                |it| if it < step { 0 } else { 900 },
            );
            let tried = Vec::from_iter(found.trials.iter().map(|trial| trial.value));
            assert!(tried.len() <= 13, "{tried:?}");
            assert!(tried.contains(&(step - 1)), "{step}: {tried:?}");
            assert_eq!(judged(&found), (step, Verdict::StepsOver, Trend::Rises));
        }
    }

    #[test]
    fn an_aim_out_of_reach_costs_only_the_survey() {
        let strong = search(1..=101, 50, |value| 900 - 2 * value);
        assert_eq!(judged(&strong), (101, Verdict::AlwaysAbove, Trend::Falls));
        assert_eq!(strong.trials.len(), 5);
        let weak = search(1..=3, 50, |value| 100 + value);
        assert_eq!(judged(&weak), (3, Verdict::AlwaysBelow, Trend::Flat));
        assert_eq!(weak.trials.len(), 3);
    }

    #[test]
    fn five_points_off_is_near_and_more_is_not() {
        assert_eq!(search(1..=1, 50, |_| 550).verdict(), Verdict::Found);
        assert_eq!(search(1..=1, 50, |_| 551).verdict(), Verdict::AlwaysAbove);
    }

    #[test]
    fn a_chance_that_turns_back_is_erratic_but_noise_is_not() {
        let hill = search(0..=100, 50, |value| 900 - 16 * (value - 50).abs());
        assert_eq!(judged(&hill), (25, Verdict::Found, Trend::Erratic));
        let noisy = search(0..=4, 50, |value| [100, 310, 300, 500, 900][value as usize]);
        assert_eq!(judged(&noisy), (3, Verdict::Found, Trend::Rises));
    }
}
