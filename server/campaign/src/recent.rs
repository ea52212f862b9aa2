//! The latest commits, kept decoded so that live subscribers need not read the store.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::entry::Entry;

/// Two of the owner's batches.
const KEPT: usize = 128;

/// A count of a campaign's subscribers.
#[derive(Clone, Default)]
pub(crate) struct Followers(Arc<AtomicUsize>);

/// Counts among the [`Followers`] until it is dropped.
pub(crate) struct Following(Followers);

impl Followers {
    pub fn join(&self) -> Following {
        self.0.fetch_add(1, Relaxed);
        Following(self.clone())
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        (self.0).0.fetch_sub(1, Relaxed);
    }
}

/// Consecutive commits that end with the head; perhaps none.
#[derive(Default)]
pub(crate) struct Recent(Vec<Arc<Entry>>);

impl Recent {
    /// With some more. A campaign that nobody follows keeps none, for they are most of its memory.
    pub fn then(&self, entries: Vec<Arc<Entry>>, followers: &Followers) -> Self {
        if followers.0.load(Relaxed) == 0 {
            return Self::default();
        }
        let surplus = (self.0.len() + entries.len()).saturating_sub(KEPT);
        Self(Vec::from_iter(
            self.0.iter().cloned().chain(entries).skip(surplus),
        ))
    }

    /// Those after `after`, up to and including `through`, if all are here.
    pub fn between(&self, after: u64, through: u64) -> Option<&[Arc<Entry>]> {
        let before = self.0.first()?.revision() - 1;
        let index = |revision: u64| usize::try_from(revision.checked_sub(before)?).ok();
        self.0.get(index(after)?..index(through)?)
    }
}
