//! A set of conditions. Nearly every rule asks after one, so it is a few bits.

use serde::{Deserialize, Serialize};

use crate::proto::Condition;

/// In the order of their numbers, which is the order in which a set lists them.
const ALL: [Condition; 10] = [
    Condition::Unspecified,
    Condition::Staggered,
    Condition::Stunned,
    Condition::Unconscious,
    Condition::Hospitalised,
    Condition::TechnicallyDead,
    Condition::Dead,
    Condition::Prone,
    Condition::OutCold,
    Condition::Wrecked,
];

/// It is stored as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Condition>", into = "Vec<Condition>")]
pub struct Conditions(u16);

const fn bit(condition: Condition) -> u16 {
    1 << match condition {
        Condition::Unspecified => 0,
        Condition::Staggered => 1,
        Condition::Stunned => 2,
        Condition::Unconscious => 3,
        Condition::Hospitalised => 4,
        Condition::TechnicallyDead => 5,
        Condition::Dead => 6,
        Condition::Prone => 7,
        Condition::OutCold => 8,
        Condition::Wrecked => 9,
    }
}

impl Conditions {
    pub fn contains(self, condition: Condition) -> bool {
        self.0 & bit(condition) != 0
    }

    pub fn contains_any<const N: usize>(self, conditions: [Condition; N]) -> bool {
        self.0 & Self::from(conditions).0 != 0
    }

    /// Whether it is new.
    pub fn insert(&mut self, condition: Condition) -> bool {
        let is_new = !self.contains(condition);
        self.0 |= bit(condition);
        is_new
    }

    /// Whether it was there.
    pub fn remove(&mut self, condition: Condition) -> bool {
        let was_there = self.contains(condition);
        self.0 &= !bit(condition);
        was_there
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Condition> {
        ALL.into_iter().filter(move |&it| self.contains(it))
    }
}

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(all: I) -> Self {
        Self(all.into_iter().fold(0, |bits, it| bits | bit(it)))
    }
}

impl<const N: usize> From<[Condition; N]> for Conditions {
    fn from(all: [Condition; N]) -> Self {
        all.into_iter().collect()
    }
}

impl From<Vec<Condition>> for Conditions {
    fn from(all: Vec<Condition>) -> Self {
        all.into_iter().collect()
    }
}

impl From<Conditions> for Vec<Condition> {
    fn from(set: Conditions) -> Self {
        set.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_every_condition_apart_and_lists_them_by_number() {
        let all = Vec::from_iter((0..=1000).filter_map(|number| Condition::try_from(number).ok()));
        assert_eq!(Vec::from(Conditions::from(all.clone())), all);
        for one in all {
            assert_eq!(Vec::from(Conditions::from([one])), [one]);
        }
    }
}
