//! Figures, with how far they can be trusted.

use longbox_proto::v1::Estimate;
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// For 95% confidence.
const Z: f64 = 1.959_964;

pub(super) fn exact(figure: &BigRational) -> Estimate {
    let value = figure.to_f64().unwrap_or_default();
    Estimate {
        fraction: figure.to_string(),
        value,
        low: value,
        high: value,
    }
}

/// Wilson's interval, which stays honest near 0 and 1.
pub(super) fn share(hits: f64, samples: u32) -> Estimate {
    let samples = f64::from(samples.max(1));
    let (value, pull) = (hits / samples, Z * Z / samples);
    let middle = (value + pull / 2.0) / (1.0 + pull);
    let reach = (pull * (value * (1.0 - value) + pull / 4.0)).sqrt() / (1.0 + pull);
    Estimate {
        fraction: String::new(),
        value,
        low: (middle - reach).clamp(0.0, value),
        high: (middle + reach).clamp(value, 1.0),
    }
}

/// From each value and how often it came up.
pub(super) fn mean(values: impl Iterator<Item = (f64, f64)> + Clone) -> Estimate {
    let samples = values.clone().map(|(_, times)| times).sum::<f64>().max(1.0);
    let value = values
        .clone()
        .map(|(value, times)| value * times)
        .sum::<f64>()
        / samples;
    let spread = values
        .map(|(other, times)| (other - value).powi(2) * times)
        .sum::<f64>()
        / (samples - 1.0).max(1.0);
    let reach = Z * (spread / samples).sqrt();
    Estimate {
        fraction: String::new(),
        value,
        low: value - reach,
        high: value + reach,
    }
}

/// What `--quiet` prints: the fraction, or else a decimal.
pub fn in_a_word(estimate: &Estimate) -> String {
    if estimate.fraction.is_empty() {
        format!("{:.4}", estimate.value)
    } else {
        estimate.fraction.clone()
    }
}
