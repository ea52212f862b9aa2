//! How much harm something does: a number, or dice.

use std::fmt;

use super::{Decided, Refusal, names};

const MAX_DICE: u32 = 100;
const MAX_SIDES: u32 = 1000;

/// Such as `8`, `3d6` or `2d6+3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    pub(crate) count: u32,
    pub(crate) sides: u32,
    pub(crate) adds: i32,
}

impl Amount {
    /// Reads one that cannot come to more than `most`. An empty text is nothing.
    pub fn read(text: &str, most: i32) -> Decided<Self> {
        let amount = Self::parse(&names::fold(text).replace('−', "-")).ok_or_else(|| {
            Refusal::bad_value(
                format!("{} is no amount of damage.", names::shown(text)),
                "Give a number, or dice as in `3d6` or `2d6+3`.",
            )
            .about_word(text)
        })?;
        if amount.sides > 0 {
            Refusal::unless_within("The number of dice", amount.count, 1, MAX_DICE)?;
            Refusal::unless_within("The number of sides", amount.sides, 2, MAX_SIDES)?;
        }
        let greatest = i64::from(amount.count * amount.sides) + i64::from(amount.adds);
        Refusal::unless_within("The most that it can do", greatest, 0, most.into())?;
        Ok(amount)
    }

    fn parse(text: &str) -> Option<Self> {
        fn number_or<N: std::str::FromStr>(text: &str, absent: N) -> Option<N> {
            match text {
                "" => Some(absent),
                text => text.parse().ok(),
            }
        }
        let Some((count, rest)) = text.split_once('d') else {
            return number_or(text, 0).map(|adds| Self {
                adds,
                ..Self::default()
            });
        };
        let (sides, adds) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        Some(Self {
            count: number_or(count, 1)?,
            sides: sides.parse().ok().filter(|&sides| sides > 0)?,
            adds: number_or(adds, 0)?,
        })
    }

    /// Whether a text is meant for dice, rightly written or not.
    pub fn is_dice(text: &str) -> bool {
        text.contains(['d', 'D'])
    }

    /// What it comes to, if it has no dice.
    pub fn fixed(self) -> Option<i32> {
        (self.count == 0).then_some(self.adds)
    }

    /// Whether it always comes to 0.
    pub fn is_nothing(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, adds, .. } => write!(f, "{adds}"),
            Self {
                count,
                sides,
                adds: 0,
            } => write!(f, "{count}d{sides}"),
            Self { count, sides, adds } => write!(f, "{count}d{sides}{adds:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_a_number_or_one_kind_of_dice() {
        for (typed, stored) in [("", "0"), ("8", "8"), ("D6", "1d6"), ("2d6−1", "2d6-1")] {
            assert_eq!(Amount::read(typed, 99).unwrap().to_string(), stored);
        }
        for bad in [
            "-1",
            "100",
            "17d6",
            "0d6",
            "2d0",
            "2d1",
            "2d",
            "d6+",
            "1d6+1d4",
            "4294967295d9",
        ] {
            assert!(Amount::read(bad, 99).is_err(), "{bad}");
        }
    }
}
