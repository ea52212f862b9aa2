//! What is durable: each log's head and name, kept in memory.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::marks::Mark;
use crate::{Listing, LogId};

/// Read by anyone; changed only by recovery and then by the writer.
#[derive(Default)]
pub(super) struct Catalogue(RwLock<Entries>);

#[derive(Default)]
struct Entries {
    heads: HashMap<LogId, u64>,
    names: HashMap<LogId, Arc<str>>,
    ids: BTreeMap<Arc<str>, LogId>,
}

impl Catalogue {
    pub fn head(&self, id: LogId) -> u64 {
        self.read().heads.get(&id).copied().unwrap_or(0)
    }

    /// `None` for a draft.
    pub fn name(&self, id: LogId) -> Option<Arc<str>> {
        self.read().names.get(&id).cloned()
    }

    pub fn find(&self, name: &str) -> Option<LogId> {
        self.read().ids.get(name).copied()
    }

    pub fn listings(&self, after: &str, limit: usize) -> Vec<Listing> {
        self.read()
            .ids
            .range::<str, _>((Bound::Excluded(after), Bound::Unbounded))
            .take(limit)
            .map(|(name, &id)| Listing {
                name: name.to_string(),
                id,
            })
            .collect()
    }

    /// A mark at the head of every listed log.
    pub fn marks(&self) -> Vec<Mark> {
        let entries = self.read();
        let mark = |(name, id): (&Arc<str>, &LogId)| Mark {
            id: *id,
            revision: entries.heads.get(id).copied().unwrap_or(0),
            name: Arc::clone(name),
        };
        entries.ids.iter().map(mark).collect()
    }

    pub fn set_head(&self, id: LogId, head: u64) {
        self.write().heads.insert(id, head);
    }

    pub fn list(&self, id: LogId, name: Arc<str>) {
        let mut entries = self.write();
        entries.names.insert(id, Arc::clone(&name));
        entries.ids.insert(name, id);
    }

    /// Makes a listed log a draft again.
    pub fn unlist(&self, id: LogId) {
        let mut entries = self.write();
        if let Some(name) = entries.names.remove(&id) {
            entries.ids.remove(&name);
        }
    }

    pub fn forget_draft(&self, id: LogId) {
        self.write().heads.remove(&id);
    }

    // No holder of the lock can panic halfway through a change, so poison means nothing.
    fn read(&self) -> RwLockReadGuard<'_, Entries> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Entries> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
