//! A log that is being written, and that nobody can find yet.

use std::sync::Arc;

use bytes::Bytes;
use longbox_rules::Refusal;
use longbox_store::{Log, LogId};

use crate::history::pictures::StoredPictures;
use crate::{Library, faults};

/// An unlisted log. It is discarded when dropped, even if its call is abandoned, unless it has been
/// listed by then.
pub(crate) struct DraftLog {
    pub log: Arc<dyn Log>,
    pub id: LogId,
    pub head: u64,
}

impl DraftLog {
    pub fn pictures(&self) -> StoredPictures {
        StoredPictures::of(&self.log, self.id)
    }

    pub async fn append(&mut self, records: Vec<Bytes>) -> Result<(), Refusal> {
        let count = records.len() as u64;
        if count > 0 {
            self.log
                .append(self.id, self.head + 1, records)
                .await
                .map_err(faults::store)?;
        }
        self.head += count;
        Ok(())
    }
}

impl Drop for DraftLog {
    fn drop(&mut self) {
        let (log, id) = (Arc::clone(&self.log), self.id);
        // Without a runtime, or on failure, the store's next start discards it.
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move { log.discard(id).await });
        }
    }
}

impl Library {
    pub(crate) fn new_draft(&self) -> DraftLog {
        DraftLog {
            log: Arc::clone(&self.log),
            id: LogId(u64::from_be_bytes(self.options.outside.random())),
            head: 0,
        }
    }
}
