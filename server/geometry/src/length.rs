//! A length, in hundredths of the game's unit.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

const PER_UNIT: i64 = 100;

/// A length or a height. It displays to one decimal place, unless it is whole.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Length(i64);

impl Length {
    /// No length.
    pub const ZERO: Self = Self(0);
    /// Longer than any route.
    pub const MAX: Self = Self(i64::MAX / 4);

    /// So many metres or feet.
    pub const fn whole(units: i64) -> Self {
        Self::from_hundredths(units.saturating_mul(PER_UNIT))
    }

    /// So many hundredths of one.
    pub const fn from_hundredths(hundredths: i64) -> Self {
        match hundredths {
            _ if hundredths > Self::MAX.0 => Self::MAX,
            _ if hundredths < -Self::MAX.0 => Self(-Self::MAX.0),
            _ => Self(hundredths),
        }
    }

    /// Reads `12`, `-3` or `0.25`. A third decimal place is not allowed.
    pub fn read(text: &str) -> Option<Self> {
        let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let (units, decimals) = text.split_once('.').unwrap_or((text, ""));
        let digits = format!("{units}{decimals:0<2}");
        let is_a_number = digits.bytes().all(|byte| byte.is_ascii_digit())
            && decimals.len() <= 2
            && units.len() + decimals.len() > 0;
        let hundredths: i64 = digits.parse().ok().filter(|_| is_a_number)?;
        Some(Self::from_hundredths(sign * hundredths))
    }

    /// In hundredths of a unit.
    pub const fn hundredths(self) -> i64 {
        self.0
    }

    /// In whole units, to the nearest.
    pub const fn rounded(self) -> i64 {
        (self.0 + PER_UNIT / 2).div_euclid(PER_UNIT)
    }

    /// In whole units, counting any part of one.
    pub const fn rounded_up(self) -> i64 {
        (self.0 + PER_UNIT - 1).div_euclid(PER_UNIT)
    }

    /// With every decimal place that it has, so that [`read`](Self::read) gives it back.
    pub fn exact(self) -> String {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let text = format!("{sign}{}.{:02}", size / PER_UNIT, size % PER_UNIT);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 % PER_UNIT == 0 {
            return write!(f, "{}", self.0 / PER_UNIT);
        }
        let (sign, tenths) = (if self.0 < 0 { "-" } else { "" }, (self.0.abs() + 5) / 10);
        write!(f, "{sign}{}.{}", tenths / 10, tenths % 10)
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_hundredths(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_hundredths(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::ZERO, Add::add)
    }
}
