//! What every store promises.

use std::fmt;

use async_trait::async_trait;
use bytes::Bytes;
use tokio::sync::watch;

/// Identifies one campaign's log. Random, so that a token can carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LogId(pub u64);

impl fmt::Display for LogId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Identifies one of a log's pictures. The caller makes it from the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PictureId(pub [u8; 32]);

/// A log and the unique name it is listed under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Compared byte for byte: the caller folds case.
    pub name: String,
    /// The log.
    pub id: LogId,
}

/// When a log next needs looking at. It may be early, but is never late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alarm {
    /// In nanoseconds since 1970.
    pub due: u64,
    /// The log.
    pub id: LogId,
}

/// Where a writer believes that a log ends.
#[derive(Clone, Debug)]
pub struct Tip {
    /// Its last revision.
    pub revision: u64,
    /// The record there.
    pub record: Bytes,
    /// What [`Log::setback`] said before that was written.
    pub setback: u64,
}

/// The bytes that a store's logs take, on either side of a compaction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compacted {
    /// As it was found.
    pub before: u64,
    /// As it is now.
    pub after: u64,
}

/// Why a store call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The append did not start at the revision after the head, or the log has had a
    /// [setback](Log::setback) that nobody has asked about yet. Nothing was written.
    #[error("the log is at revision {head}, not where the writer expected")]
    Conflict {
        /// The last revision in the log.
        head: u64,
    },
    /// Another log is listed under that name, or this log under another.
    #[error("the name is taken")]
    NameTaken,
    /// That id's log was deleted, and this store cannot use the id again.
    #[error("the log has been deleted")]
    Deleted,
    /// A write or sync failed, now or earlier. Reads still work; only a restart resumes writing.
    /// The write that failed may turn out to be there after the restart.
    #[error("the store has stopped writing: {0}")]
    Stopped(String),
    /// The database cannot be reached just now. A write may or may not have been made.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// A picture could not be written or read, as on a full disk. The logs are not affected.
    #[error("a picture's file cannot be used: {0}")]
    PictureFile(String),
    /// A record that was acknowledged cannot be read back, or damage is in the way of a write. Other
    /// logs are not affected.
    #[error("the store is damaged: {0}")]
    Damaged(String),
}

/// Append-only logs with their pictures, a list of their names, their alarms, and a cache of snapshots and indexes.
#[async_trait]
pub trait Log: Send + Sync + 'static {
    /// Adds `records` as revisions `first`, `first + 1`, … and returns once they would survive a
    /// power cut. Each record is atomic, and a crash keeps a prefix of them. A log starts with an
    /// append at 1.
    async fn append(&self, id: LogId, first: u64, records: Vec<Bytes>) -> Result<(), StoreError>;

    /// Like [`append`](Self::append), and brings the log's [`Alarm`] forward to `due` if it is later
    /// or there is none. No crash keeps the records without that.
    async fn append_with_alarm(
        &self,
        id: LogId,
        first: u64,
        records: Vec<Bytes>,
        due: u64,
    ) -> Result<(), StoreError>;

    /// For a [shared](Self::is_shared) store: appends as [`append_with_alarm`](Self::append_with_alarm) does,
    /// but only if the log still ends at `tip` and has had no setback since. That saves asking first.
    ///
    /// A [`Conflict`](StoreError::Conflict) says only that the writer must ask, so it is always a safe answer.
    async fn append_after(
        &self,
        _id: LogId,
        tip: Tip,
        _records: Vec<Bytes>,
        _due: Option<u64>,
    ) -> Result<(), StoreError> {
        Err(StoreError::Conflict { head: tip.revision })
    }

    /// Moves a log's alarm, or with `None` removes it, as worked out from the records up to `revision`.
    /// Does nothing if the alarm has been set from a later one.
    async fn set_alarm(&self, id: LogId, revision: u64, due: Option<u64>)
    -> Result<(), StoreError>;

    /// The earliest `limit` alarms, in order. If they had been lost when the store was opened, every
    /// log was given one that is due.
    async fn alarms(&self, limit: usize) -> Result<Vec<Alarm>, StoreError>;

    /// Whether other servers write to this store too.
    fn is_shared(&self) -> bool {
        false
    }

    /// The last durable revision; 0 for an unknown log.
    async fn head(&self, id: LogId) -> Result<u64, StoreError>;

    /// The durable records after revision `after`, up to and including `through`. Stops early once
    /// `max_bytes` are gathered, but returns at least one record if there is one.
    async fn read(
        &self,
        id: LogId,
        after: u64,
        through: u64,
        max_bytes: usize,
    ) -> Result<Vec<Bytes>, StoreError>;

    /// Durably lists a log under `name`. Until then the log is a draft, which a restart discards:
    /// that is what makes creating, forking and importing all or nothing. Repeating a listing
    /// changes nothing.
    async fn list_as(&self, id: LogId, name: &str) -> Result<(), StoreError>;

    /// Removes a draft, with its pictures and snapshots. Does nothing to a listed log.
    async fn discard(&self, id: LogId) -> Result<(), StoreError>;

    /// Durably removes a listed log, with its name, pictures and snapshots, even if it is damaged.
    async fn delete(&self, id: LogId) -> Result<(), StoreError>;

    /// The log listed under `name`.
    async fn find(&self, name: &str) -> Result<Option<LogId>, StoreError>;

    /// Whether `id` is a listed log.
    async fn is_listed(&self, id: LogId) -> Result<bool, StoreError>;

    /// Up to `limit` listings whose names sort after `after`, in name order.
    async fn listings(&self, after: &str, limit: usize) -> Result<Vec<Listing>, StoreError>;

    /// The revision that the log was left at when it last went backwards, or may have; 0 if it never
    /// has. People may have seen records after that one which the log no longer holds.
    async fn setback(&self, id: LogId) -> Result<u64, StoreError>;

    /// Keeps a picture with a log that has been started, in place of any with that id. Returns once it
    /// would survive a power cut, and until then it is not there at all.
    async fn save_picture(
        &self,
        id: LogId,
        picture: PictureId,
        content: Bytes,
    ) -> Result<(), StoreError>;

    /// `length` bytes of a picture from `offset`, or as many as it has. `None` if it is not there.
    async fn read_picture(
        &self,
        id: LogId,
        picture: PictureId,
        offset: u32,
        length: u32,
    ) -> Result<Option<Bytes>, StoreError>;

    /// All of a log's pictures, in order.
    async fn pictures(&self, id: LogId) -> Result<Vec<PictureId>, StoreError>;

    /// Caches a snapshot. Best effort: a failure costs only load time, so it is logged and dropped.
    async fn save_snapshot(&self, id: LogId, revision: u64, snapshot: Bytes);

    /// The snapshot saved at exactly `revision`, if it is there and intact.
    async fn snapshot(&self, id: LogId, revision: u64) -> Option<Bytes>;

    /// Removes the snapshots up to revision `through`, but for those at multiples of `spacing`, which
    /// is not 0. Best effort.
    async fn thin_snapshots(&self, id: LogId, through: u64, spacing: u64);

    /// Caches something worked out from a log, in place of what had that name. Best effort, like a
    /// snapshot. `name` starts with a letter, and holds only ASCII letters, digits and hyphens.
    async fn save_index(&self, id: LogId, name: &str, index: Bytes);

    /// The index last saved under `name`, if it is there and intact.
    async fn index(&self, id: LogId, name: &str) -> Option<Bytes>;

    /// Whether writes are still accepted, for health checks. See [`StoreError::Stopped`].
    fn is_writable(&self) -> bool;

    /// Why writes are not accepted, if the store can say so in words that anyone may read.
    fn why_not_writable(&self) -> Option<&'static str> {
        None
    }

    /// For a store that other servers write to as well: marked as changed when a log may have grown.
    /// That is only a hint, and may never come.
    fn others_writing(&self, _id: LogId) -> Option<watch::Receiver<()>> {
        None
    }
}
