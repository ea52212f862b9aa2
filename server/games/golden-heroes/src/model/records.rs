//! The attacks, contests or harms that are in flight, by id.

use std::sync::Arc;

use litemap::LiteMap;
use serde::{Deserialize, Serialize};

/// Every `T` that is in flight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Records<T> {
    pub by_id: LiteMap<u32, Arc<T>>,
}

impl<T> Default for Records<T> {
    fn default() -> Self {
        Self {
            by_id: LiteMap::new(),
        }
    }
}

impl<T: Clone> Records<T> {
    pub fn get(&self, id: u32) -> Option<Arc<T>> {
        self.by_id.get(&id).cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub fn id_after(&self, id: u32) -> Option<u32> {
        let later = self
            .by_id
            .find_index(&id)
            .map_or_else(|place| place, |place| place + 1);
        self.by_id.get_indexed(later).map(|(id, _)| *id)
    }

    pub fn update(&mut self, id: u32, change: impl FnOnce(&mut T)) {
        if let Some(record) = self.by_id.get_mut(&id) {
            change(Arc::make_mut(record));
        }
    }
}
