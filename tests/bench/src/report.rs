//! Figures, targets, and how they are printed.

use std::time::Duration;

/// The readings of each figure in one measure, in the order first taken.
#[derive(Default)]
pub struct Readings(Vec<(String, Vec<f64>)>);

impl Readings {
    pub fn add(&mut self, figure: impl AsRef<str>, reading: f64) {
        let figure = figure.as_ref();
        match self.0.iter_mut().find(|(name, _)| name == figure) {
            Some((_, readings)) => readings.push(reading),
            None => self.0.push((figure.to_owned(), vec![reading])),
        }
    }

    /// `None` for a figure that was left out.
    pub fn median(&self, figure: &str) -> Option<f64> {
        let (_, readings) = self.0.iter().find(|(name, _)| name == figure)?;
        Some(quantile(readings.clone(), 0.5))
    }

    pub fn ratio(&self, figure: &str, to: &str) -> Option<f64> {
        Some(self.median(figure)? / self.median(to)?)
    }

    pub fn print(&self, title: &str) {
        println!("\n{title:<72}{:>12}   range", "median");
        for (figure, readings) in &self.0 {
            let [least, median, most] =
                [0.0, 0.5, 1.0].map(|share| shown(quantile(readings.clone(), share)));
            let range = if readings.len() > 1 {
                format!("   {least} to {most}")
            } else {
                String::new()
            };
            println!("  {figure:<70}{median:>12}{range}");
        }
    }
}

/// The reading that this share of them are at or below.
pub fn quantile(mut readings: Vec<f64>, share: f64) -> f64 {
    readings.sort_by(f64::total_cmp);
    let rank = (readings.len() as f64 * share).ceil() as usize;
    readings
        .get(rank.saturating_sub(1))
        .copied()
        .unwrap_or(f64::NAN)
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn shown(value: f64) -> String {
    let decimals = if value >= 100.0 { 0 } else { 2 };
    format!("{value:.decimals$}")
}

#[derive(Clone, Copy)]
pub enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

/// Each target's line, by how it came out.
#[derive(Default)]
pub struct Report {
    met: Vec<String>,
    unjudged: Vec<String>,
    missed: Vec<String>,
}

impl Report {
    /// A target whose peer was left out has no value.
    pub fn judge(&mut self, target: &str, value: Option<f64>, bound: Bound) {
        let Some(value) = value else {
            return self.unjudged.push(target.to_owned());
        };
        let (is_met, wanted) = match bound {
            Bound::AtLeast(least) => (value >= least, format!("at least {least}")),
            Bound::AtMost(most) => (value <= most, format!("at most {most}")),
        };
        let lines = if is_met {
            &mut self.met
        } else {
            &mut self.missed
        };
        lines.push(format!("{target:<70}{:>12}   {wanted}", shown(value)));
    }

    /// Prints the missed targets last, and says whether all were met.
    pub fn print_verdicts(&self) -> bool {
        for (title, lines) in [
            ("Targets met", &self.met),
            ("Targets not judged, for want of a peer", &self.unjudged),
            ("Targets missed", &self.missed),
        ] {
            if !lines.is_empty() {
                println!("\n{title}\n  {}", lines.join("\n  "));
            }
        }
        self.missed.is_empty() && self.unjudged.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_is_the_reading_of_that_rank() {
        let hundred = Vec::from_iter((1..=100).rev().map(f64::from));
        assert_eq!(quantile(hundred.clone(), 0.99), 99.0);
        assert_eq!(quantile(hundred, 0.0), 1.0);
        assert_eq!(quantile(vec![9.0, 1.0, 4.0], 0.5), 4.0);
    }

    #[test]
    fn only_a_figure_within_its_bound_passes() {
        let passes = |value, bound| {
            let mut report = Report::default();
            report.judge("a target", value, bound);
            report.print_verdicts()
        };
        assert!(passes(Some(1.0), Bound::AtLeast(1.0)));
        assert!(!passes(Some(0.9), Bound::AtLeast(1.0)));
        assert!(!passes(Some(2.1), Bound::AtMost(2.0)));
        assert!(!passes(Some(f64::NAN), Bound::AtMost(2.0)));
        assert!(!passes(None, Bound::AtMost(2.0)));
    }
}
