//! Lengths of time, in whatever ticks a game's clock counts.

use crate::{Decided, Refusal, names};

/// A game's units of time.
pub struct Timescale {
    /// Each unit's name and ticks, longest first. The last is one tick.
    pub units: &'static [(&'static str, u64)],
    /// The ticks of a count that comes with no unit.
    pub bare: u64,
    /// The most ticks that one command lets go by.
    pub longest: u64,
}

impl Timescale {
    /// The ticks of a unit such as `hours`, which may be empty.
    pub fn unit(&self, unit: &str) -> Decided<u64> {
        let units = self
            .units
            .iter()
            .map(|&(name, ticks)| (name.to_lowercase(), ticks));
        match unit.trim() {
            "" => Ok(self.bare),
            unit => names::choose(
                "unit of time",
                unit.strip_suffix(['s', 'S']).unwrap_or(unit),
                units,
            ),
        }
    }

    /// Reads `3` and `hours`.
    pub fn read(&self, count: &str, unit: &str) -> Decided<u32> {
        let count: u32 = names::number("The time", count)?;
        self.checked(u64::from(count).saturating_mul(self.unit(unit)?))
    }

    /// Refuses no time at all, and more than the longest.
    pub fn checked(&self, ticks: u64) -> Decided<u32> {
        let fitting = u32::try_from(ticks)
            .ok()
            .filter(|_| (1..=self.longest).contains(&ticks));
        fitting.ok_or_else(|| {
            let message = format!(
                "The time must be from {} to {}.",
                self.describe(1),
                self.describe(self.longest)
            );
            Refusal::bad_value(message, "Give one such as `5` or `3 hours`.")
        })
    }

    /// Like [`describe`](Self::describe), rounded to two neighbouring units if it would take more than two:
    /// `about 3 days and 4 hours`.
    pub fn roughly(&self, ticks: u64) -> String {
        let units = self.units.iter().map(|&(_, length)| length);
        let mut rest = ticks;
        let used = units.clone().filter(|&length| {
            let count = rest / length;
            rest %= length;
            count > 0
        });
        match units.filter(|&length| length <= ticks).nth(1) {
            Some(step) if used.count() > 2 => {
                let rounded = ticks.saturating_add(step / 2) / step * step;
                format!("about {}", self.describe(rounded))
            }
            _ => self.describe(ticks),
        }
    }

    /// `2 hours and 5 Rounds`.
    pub fn describe(&self, mut ticks: u64) -> String {
        let mut parts = Vec::new();
        for &(unit, length) in self.units {
            if ticks >= length || (length == 1 && parts.is_empty()) {
                parts.push(names::counted(ticks / length, unit));
                ticks %= length;
            }
        }
        names::list(&parts, "and")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_of_many_units_is_rounded() {
        let scale = Timescale {
            units: &[
                ("day", 86_400),
                ("hour", 3600),
                ("minute", 60),
                ("second", 1),
            ],
            bare: 1,
            longest: 1,
        };
        assert_eq!(scale.roughly(30 * 86_400 - 15), "about 30 days");
        assert_eq!(
            scale.roughly(3600 + 10 * 60 + 29),
            "about 1 hour and 10 minutes"
        );
        assert_eq!(scale.roughly(86_400 + 5), "1 day and 5 seconds");
    }
}
