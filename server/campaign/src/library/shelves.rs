//! The campaigns that are loaded.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use longbox_store::LogId;
use tokio::sync::OnceCell;

use crate::Campaign;
use crate::faults::locked;

/// Empty while its campaign loads.
pub(crate) type Slot = Arc<OnceCell<Campaign>>;

/// Locked only to look something up, never while loading: one slow campaign holds up no other.
#[derive(Default)]
pub(crate) struct Shelves {
    slots: Mutex<HashMap<LogId, (Slot, Instant)>>,
    /// By folded name. Some may have been unloaded, or deleted.
    ids: Mutex<HashMap<String, LogId>>,
}

impl Shelves {
    fn lock(&self) -> MutexGuard<'_, HashMap<LogId, (Slot, Instant)>> {
        locked(&self.slots)
    }

    fn ids(&self) -> MutexGuard<'_, HashMap<String, LogId>> {
        locked(&self.ids)
    }

    /// Notes that the store lists a log under a folded name.
    pub fn label(&self, name: String, id: LogId) {
        self.ids().insert(name, id);
    }

    pub fn id_of(&self, name: &str) -> Option<LogId> {
        self.ids().get(name).copied()
    }

    /// A campaign that is loaded, and still has its owner. This counts as using it.
    pub fn working(&self, id: LogId) -> Option<Campaign> {
        let mut shelves = self.lock();
        let (slot, used) = shelves.get_mut(&id)?;
        *used = Instant::now();
        slot.get().filter(|it| !it.inbox.is_closed()).cloned()
    }

    /// Where a campaign is or will be. This counts as using it.
    pub fn slot(&self, id: LogId) -> Slot {
        let mut shelves = self.lock();
        let (slot, used) = shelves
            .entry(id)
            .or_insert_with(|| (Slot::default(), Instant::now()));
        *used = Instant::now();
        Arc::clone(slot)
    }

    pub fn has(&self, id: LogId) -> bool {
        self.lock()
            .get(&id)
            .is_some_and(|(slot, _)| slot.initialized())
    }

    pub fn count(&self) -> usize {
        self.lock().len()
    }

    /// Unloads a campaign that is no longer good, and ends its streams.
    pub fn evict(&self, campaign: &Campaign) {
        campaign.closing.cancel();
        let (id, mut shelves) = (campaign.history.id, self.lock());
        // Someone else may have got here first, and loaded it afresh.
        if shelves
            .get(&id)
            .and_then(|(slot, _)| slot.get())
            .is_some_and(|loaded| loaded.closing.is_cancelled())
        {
            shelves.remove(&id);
        }
    }

    /// Unloads those that nobody holds, and that nobody has asked for in `idle`.
    pub fn unload(&self, idle: Duration) {
        let mut shelves = self.lock();
        shelves.retain(|_, (slot, used)| is_held(slot) || used.elapsed() < idle);
        self.ids().retain(|_, id| shelves.contains_key(id));
    }

    /// Unloads one now, unless somebody holds it.
    pub fn put_back(&self, id: LogId) {
        let mut shelves = self.lock();
        if shelves.get(&id).is_some_and(|(slot, _)| !is_held(slot)) {
            shelves.remove(&id);
        }
    }
}

fn is_held(slot: &Slot) -> bool {
    Arc::strong_count(slot) > 1 || (slot.get()).is_some_and(|it| it.inbox.strong_count() > 1)
}
