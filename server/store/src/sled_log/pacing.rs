//! Keeping sled from getting far ahead of the device.
//!
//! On Linux sled takes a write to be durable when it is not. Once it has filled two more segments, 1 MiB
//! in all, it may overwrite the older copies of the pages that it moved, and a power cut would then leave
//! neither. So a long run of writes is synced as it goes, and not only at its end.

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::error::Fault;

/// sled rewrites whole pages, and so writes up to about six times this.
pub(super) const BYTES_PER_SYNC: usize = 128 << 10;

/// What a smaller write counts as, since any may set off the moving of a large page.
pub(super) const LEAST_BYTES: usize = 2 << 10;

/// Counts what has been written since the last sync.
pub(super) struct Pace {
    file: File,
    bytes: AtomicUsize,
}

impl Pace {
    /// For sled's own file. Other systems need none, since there sled syncs each segment itself.
    pub fn new(file: File) -> Option<Self> {
        let bytes = AtomicUsize::new(0);
        cfg!(target_os = "linux").then_some(Self { file, bytes })
    }

    /// After a write of so many bytes.
    pub fn keep(&self, db: &sled::Db, bytes: usize) -> Result<(), Fault> {
        if self.bytes.fetch_add(bytes.max(LEAST_BYTES), Relaxed) >= BYTES_PER_SYNC {
            db.flush()?;
            self.file.sync_data()?;
            self.restart();
        }
        Ok(())
    }

    /// For a caller who is about to sync.
    pub fn restart(&self) {
        self.bytes.store(0, Relaxed);
    }
}
