//! The last so many of something, in a list that is cheap to copy and add to.
//!
//! Every command copies the state, so it should not touch each of a hundred items in order to add one.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// How many new items are kept apart from those that copies share.
const LOOSE: usize = 12;

/// At most `MOST` items, oldest first.
#[derive(Clone)]
pub(super) struct Latest<T, const MOST: usize> {
    /// The oldest of these may have been pushed out.
    shared: Arc<[T]>,
    loose: Vec<T>,
}

impl<T, const MOST: usize> Default for Latest<T, MOST> {
    fn default() -> Self {
        Self {
            shared: Arc::default(),
            loose: Vec::new(),
        }
    }
}

impl<T, const MOST: usize> Latest<T, MOST> {
    pub fn len(&self) -> usize {
        MOST.min(self.shared.len() + self.loose.len())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        const { assert!(LOOSE <= MOST) };
        let pushed_out = self.shared.len() + self.loose.len() - self.len();
        self.shared[pushed_out..].iter().chain(&self.loose)
    }

    pub fn push(&mut self, item: T)
    where
        T: Clone,
    {
        if self.loose.len() == LOOSE {
            self.shared = self.iter().cloned().collect();
            self.loose.clear();
        }
        self.loose.push(item);
    }
}

/// As one list, so that equal lists give equal bytes.
impl<T: Serialize, const MOST: usize> Serialize for Latest<T, MOST> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for Latest<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self {
            shared: Vec::deserialize(from)?.into(),
            loose: Vec::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_the_latest_and_is_stored_as_a_plain_list() {
        let mut latest = Latest::<u32, 20>::default();
        for number in 0..100_u32 {
            let before = latest.clone();
            latest.push(number);
            let expected = Vec::from_iter(number.saturating_sub(19)..=number);
            assert_eq!(Vec::from_iter(latest.iter().copied()), expected);
            assert_eq!(latest.len(), expected.len());
            assert_eq!(before.iter().next_back().copied(), number.checked_sub(1));
            let stored = rmp_serde::to_vec(&latest).unwrap();
            assert_eq!(stored, rmp_serde::to_vec(&expected).unwrap());
            if number % 17 == 0 {
                latest = rmp_serde::from_slice(&stored).unwrap();
            }
        }
    }
}
