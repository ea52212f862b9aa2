//! The latest commits, kept decoded so that live subscribers need not read the store.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::history::PAGE_BYTES;
use crate::state::entry::Entry;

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

    pub fn are_any(&self) -> bool {
        self.0.load(Relaxed) > 0
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        (self.0).0.fetch_sub(1, Relaxed);
    }
}

/// Consecutive commits that end with the head: a page of the log at most, and perhaps none.
#[derive(Default)]
pub(crate) struct Recent(Vec<Arc<Entry>>);

impl Recent {
    /// With the next ones.
    pub fn then(&self, entries: Vec<Arc<Entry>>) -> Self {
        let (mut kept, mut bytes) = ([&self.0[..], &entries].concat(), 0);
        let fitting = kept.iter().rev().take_while(|entry| {
            let has_room = bytes < PAGE_BYTES;
            bytes += entry.bytes;
            has_room
        });
        let surplus = kept.len() - fitting.count();
        kept.drain(..surplus);
        Self(kept)
    }

    /// Those after `after`, up to and including `through`, if all are here.
    pub fn between(&self, after: u64, through: u64) -> Option<&[Arc<Entry>]> {
        let before = self.0.first()?.revision() - 1;
        let index = |revision: u64| usize::try_from(revision.checked_sub(before)?).ok();
        self.0.get(index(after)?..index(through)?)
    }
}
