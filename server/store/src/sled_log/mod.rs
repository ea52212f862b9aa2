//! The store in a local folder, on sled. `docs/storage.md` gives the reasons for its shape.
//!
//! One [writer] thread makes every change, syncs it, and only then enters it in the [catalogue].
//! Readers go by the catalogue, so they never see what a crash could take back.

mod alarms;
mod carving;
mod catalogue;
mod chunks;
mod compaction;
mod error;
mod folder;
mod frame;
mod group;
mod marks;
mod mending;
mod opening;
mod pacing;
mod pictures;
mod recovery;
mod snapshots;
mod survey;
#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use async_trait::async_trait;
use bytes::Bytes;
use tokio::task::spawn_blocking;

use self::alarms::Alarms;
pub use self::carving::{Remains, carve};
use self::catalogue::Catalogue;
use self::chunks::{Chunks, Series};
pub use self::compaction::compact;
use self::error::Fault;
pub use self::error::{Loss, OpenError};
use self::folder::Folder;
use self::group::Work;
use self::opening::Opening;
use self::pictures::Pictures;
use self::recovery::{Recovered, recover};
use self::snapshots::{Key, Snapshots};
use self::writer::Writer;
use crate::{Alarm, Listing, Log, LogId, PictureId, StoreError};

/// A [`Log`] in a local folder, which it holds for itself until dropped.
///
/// Dropping it blocks until the writes already submitted are durable.
pub struct SledLog {
    // Fields drop in order: the writer stops and sled closes before the folder is unlocked.
    writer: Writer,
    chunks: Chunks,
    catalogue: Arc<Catalogue>,
    alarms: Arc<Alarms>,
    snapshots: Snapshots,
    pictures: Pictures,
    opening: Arc<Opening>,
    folder: Folder,
}

impl SledLog {
    /// Opens the store in `dir`, creating it if need be, and discards its drafts. Blocks.
    ///
    /// # Errors
    ///
    /// If the folder is in use or unusable, or has lost something that was acknowledged.
    pub fn open(dir: &Path) -> Result<Self, OpenError> {
        let folder = Folder::claim(dir)?;
        let recovered = recover(&folder)?;
        let db = folder.db_file().map_err(|error| folder.unusable(error))?;
        Self::start(folder, recovered, move || {
            // Elsewhere sled's flush ends in a full sync, and on macOS a second costs as much again.
            if cfg!(target_os = "linux") {
                db.sync_data()?;
            }
            Ok(())
        })
    }

    /// Whether `dir` holds a store, even one that a kill left in the middle of replacing its file.
    pub fn is_in(dir: &Path) -> bool {
        Folder::holds_log(dir)
    }

    /// `sync` carries what sled has flushed through to the device.
    fn start(
        folder: Folder,
        recovered: Recovered,
        sync: impl FnMut() -> io::Result<()> + Send + 'static,
    ) -> Result<Self, OpenError> {
        let listed = recovered.catalogue.marks().into_iter().map(|mark| mark.id);
        Ok(Self {
            alarms: Arc::new(Alarms::open(&folder, listed)),
            chunks: recovered.chunks.clone(),
            catalogue: Arc::clone(&recovered.catalogue),
            opening: Arc::clone(&recovered.opening),
            snapshots: Snapshots::new(folder.snapshots()),
            pictures: Pictures::new(folder.pictures()),
            writer: Writer::spawn(recovered, sync).map_err(|error| folder.unusable(error))?,
            folder,
        })
    }

    async fn with_alarms<T: Send + 'static>(
        &self,
        task: impl FnOnce(&Alarms) -> io::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let alarms = Arc::clone(&self.alarms);
        off_the_workers(move || task(&alarms))
            .await
            .map_err(|error| StoreError::Stopped(format!("its file of alarms: {error}")))
    }

    async fn with_pictures<T: Send + 'static>(
        &self,
        task: impl FnOnce(&Pictures) -> io::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let pictures = self.pictures.clone();
        off_the_workers(move || task(&pictures))
            .await
            .map_err(|error| StoreError::PictureFile(error.to_string()))
    }

    /// A snapshot is only a cache, so a failure is only logged.
    async fn with_snapshots<T: Send + 'static>(
        &self,
        id: LogId,
        task: impl FnOnce(&Snapshots) -> io::Result<T> + Send + 'static,
    ) -> Option<T> {
        let snapshots = self.snapshots.clone();
        off_the_workers(move || task(&snapshots))
            .await
            .inspect_err(|error| tracing::warn!(log = %id, %error, "the snapshot cache failed"))
            .ok()
    }
}

/// Runs a task that blocks on files. A panic in it becomes an error.
async fn off_the_workers<T: Send + 'static>(
    task: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    spawn_blocking(task).await?
}

#[async_trait]
impl Log for SledLog {
    async fn append(&self, id: LogId, first: u64, records: Vec<Bytes>) -> Result<(), StoreError> {
        let records = records.into();
        self.writer.run(id, Work::Append { first, records }).await
    }

    async fn append_with_alarm(
        &self,
        id: LogId,
        first: u64,
        records: Vec<Bytes>,
        due: u64,
    ) -> Result<(), StoreError> {
        let last = (first + records.len() as u64).saturating_sub(1);
        let appended = async {
            // First, since an alarm without its records only rings for nothing.
            self.with_alarms(move |alarms| alarms.bring_forward(id, last, due))
                .await?;
            self.append(id, first, records).await
        };
        (appended.await).inspect_err(|_| self.alarms.fall_back(id, self.catalogue.head(id)))
    }

    async fn set_alarm(
        &self,
        id: LogId,
        revision: u64,
        due: Option<u64>,
    ) -> Result<(), StoreError> {
        self.with_alarms(move |alarms| alarms.set(id, revision, due))
            .await
    }

    async fn alarms(&self, limit: usize) -> Result<Vec<Alarm>, StoreError> {
        self.with_alarms(move |alarms| Ok(alarms.earliest(limit)))
            .await
    }

    async fn head(&self, id: LogId) -> Result<u64, StoreError> {
        Ok(self.catalogue.head(id))
    }

    async fn read(
        &self,
        id: LogId,
        after: u64,
        through: u64,
        max_bytes: usize,
    ) -> Result<Vec<Bytes>, StoreError> {
        // sled would also show writes that are not durable yet, or that failed.
        let through = through.min(self.catalogue.head(id));
        if after >= through {
            return Ok(Vec::new());
        }
        let chunks = self.chunks.clone();
        let read = move || chunks.page(Series::records(id), after, through, max_bytes);
        let page = match spawn_blocking(read).await {
            Ok(page) => page,
            // Only a panic in sled is a sign of damage. This is the runtime shutting down.
            Err(error) if error.is_cancelled() => {
                return Err(StoreError::Unavailable(error.to_string()));
            }
            Err(error) => Err(Fault::Damaged(error.to_string())),
        };
        match page {
            Ok(page) => Ok(page),
            // A draft was discarded under the reader.
            Err(_) if self.catalogue.head(id) < through => Ok(Vec::new()),
            // After a failed write sled may look for a page where it never arrived. That is no damage.
            Err(_) if !self.writer.is_running() => Err(self.writer.why_stopped()),
            Err(fault) => {
                if let Fault::Damaged(_) = fault {
                    self.folder.damage_note().leave();
                }
                Err(StoreError::Damaged(format!("log {id}: {fault}")))
            }
        }
    }

    async fn list_as(&self, id: LogId, name: &str) -> Result<(), StoreError> {
        self.writer.run(id, Work::List(name.into())).await
    }

    async fn discard(&self, id: LogId) -> Result<(), StoreError> {
        self.writer.run(id, Work::Discard).await?;
        if self.catalogue.name(id).is_none() {
            if let Err(error) = self.set_alarm(id, u64::MAX, None).await {
                tracing::warn!(log = %id, %error, "its alarm stays until the next start");
            }
            self.with_snapshots(id, move |cache| cache.remove(id)).await;
            if let Err(error) = self.with_pictures(move |files| files.remove(id)).await {
                tracing::warn!(log = %id, %error, "its pictures stay until the next start");
            }
        }
        Ok(())
    }

    async fn delete(&self, id: LogId) -> Result<(), StoreError> {
        self.writer.run(id, Work::Unlist).await?;
        self.discard(id).await
    }

    async fn find(&self, name: &str) -> Result<Option<LogId>, StoreError> {
        Ok(self.catalogue.find(name))
    }

    async fn is_listed(&self, id: LogId) -> Result<bool, StoreError> {
        Ok(self.catalogue.name(id).is_some())
    }

    async fn listings(&self, after: &str, limit: usize) -> Result<Vec<Listing>, StoreError> {
        Ok(self.catalogue.listings(after, limit))
    }

    async fn setback(&self, id: LogId) -> Result<u64, StoreError> {
        Ok(self.opening.setback(id))
    }

    async fn save_picture(
        &self,
        id: LogId,
        picture: PictureId,
        content: Bytes,
    ) -> Result<(), StoreError> {
        self.with_pictures(move |files| files.save(id, picture, &content))
            .await
    }

    async fn read_picture(
        &self,
        id: LogId,
        picture: PictureId,
        offset: u32,
        length: u32,
    ) -> Result<Option<Bytes>, StoreError> {
        self.with_pictures(move |files| files.read(id, picture, offset, length))
            .await
    }

    async fn pictures(&self, id: LogId) -> Result<Vec<PictureId>, StoreError> {
        self.with_pictures(move |files| files.list(id)).await
    }

    async fn save_snapshot(&self, id: LogId, revision: u64, snapshot: Bytes) {
        self.with_snapshots(id, move |cache| {
            cache.save(id, &Key::Snapshot(revision), &snapshot)
        })
        .await;
    }

    async fn snapshot(&self, id: LogId, revision: u64) -> Option<Bytes> {
        self.with_snapshots(id, move |cache| cache.load(id, &Key::Snapshot(revision)))
            .await?
    }

    async fn thin_snapshots(&self, id: LogId, through: u64, spacing: u64) {
        self.with_snapshots(id, move |cache| cache.thin(id, through, spacing))
            .await;
    }

    async fn save_index(&self, id: LogId, name: &str, index: Bytes) {
        let key = Key::Index(name.to_owned());
        self.with_snapshots(id, move |cache| cache.save(id, &key, &index))
            .await;
    }

    async fn index(&self, id: LogId, name: &str) -> Option<Bytes> {
        let key = Key::Index(name.to_owned());
        self.with_snapshots(id, move |cache| cache.load(id, &key))
            .await?
    }

    fn is_writable(&self) -> bool {
        self.writer.is_running()
    }
}

impl fmt::Debug for SledLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SledLog")
            .field("dir", &self.folder.root())
            .finish_non_exhaustive()
    }
}
