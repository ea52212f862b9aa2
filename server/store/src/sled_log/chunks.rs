//! How records lie in sled.
//!
//! ```text
//! key    space (1) | log id (8) | revision (8) | chunk index (4), big-endian
//! value  a frame holding up to CHUNK_BYTES of the record
//! ```
//!
//! Most records are one chunk. Chunks are written in order and sled recovers a prefix of its
//! writes, so a record whose last chunk is there is whole. A record that is known to be lost has a
//! [stub](frame::stub) in place of its first chunk.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use bytes::{Buf, Bytes};

use super::error::Fault;
use super::frame::{self, Frame};
use super::pacing::Pace;
use crate::LogId;

/// sled moves a page of over 128 KiB to a file that it never syncs. A leaf splits once it has
/// over 16 values, so at this size it stays well short of that.
pub(super) const CHUNK_BYTES: usize = 4000;

/// In place of sled's 1 GiB. A loaded campaign is in memory anyway; this serves catching up.
const CACHE_BYTES: u64 = 32 << 20;

/// sled tidies one unrelated page after some calls, and fails the call if that page is damaged. It
/// picks each such page once, so a call that keeps failing has met damage of its own.
const ATTEMPTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(super) enum Space {
    /// An empty record for each log that has been deleted, whose other chunks may linger.
    Deleted = b'd',
    /// A listed log's name, as its only record. A name in a key could outgrow an index page.
    Names = b'n',
    Records = b'r',
}

/// The numbered records of one log in one space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Series(pub Space, pub LogId);

/// Where a chunk lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub series: Series,
    pub revision: u64,
    pub index: u32,
}

impl Place {
    /// The inverse of [`Series::key`].
    pub fn of(mut key: &[u8]) -> Option<Self> {
        let tag = key.try_get_u8().ok()?;
        let spaces = [Space::Deleted, Space::Names, Space::Records];
        let space = spaces.into_iter().find(|&space| space as u8 == tag)?;
        Some(Self {
            series: Series(space, LogId(key.try_get_u64().ok()?)),
            revision: key.try_get_u64().ok()?,
            index: key.try_get_u32().ok()?,
        })
    }
}

impl Series {
    pub fn name(id: LogId) -> Self {
        Self(Space::Names, id)
    }

    pub fn deleted(id: LogId) -> Self {
        Self(Space::Deleted, id)
    }

    pub fn records(id: LogId) -> Self {
        Self(Space::Records, id)
    }

    pub fn key(self, revision: u64, index: u32) -> Vec<u8> {
        let Self(space, LogId(id)) = self;
        [
            &[space as u8][..],
            &id.to_be_bytes(),
            &revision.to_be_bytes(),
            &index.to_be_bytes(),
        ]
        .concat()
    }
}

/// Records in sled. Reads show every write, durable or not.
#[derive(Clone)]
pub(super) struct Chunks {
    pub db: sled::Db,
    pace: Option<Arc<Pace>>,
}

impl Chunks {
    pub fn open(dir: &Path) -> Result<Self, Fault> {
        let config = sled::Config::new()
            .path(dir)
            .cache_capacity(CACHE_BYTES)
            // The writer does the flushing, so that an idle server leaves the disk alone.
            .flush_every_ms(None);
        let db = config.open()?;
        Ok(Self { db, pace: None })
    }

    /// For a store that a power cut must not harm. `file` is sled's own.
    pub fn paced(self, file: File) -> Self {
        let pace = Pace::new(file).map(Arc::new);
        Self { pace, ..self }
    }

    fn keep_pace(&self, bytes: usize) -> Result<(), Fault> {
        (self.pace.as_ref()).map_or(Ok(()), |pace| pace.keep(&self.db, bytes))
    }

    /// Writes a record at a revision that holds no chunks.
    pub fn put(&self, series: Series, revision: u64, record: &[u8]) -> Result<(), Fault> {
        let (mut rest, record_crc) = (record, crc32fast::hash(record));
        for index in 0.. {
            let data;
            (data, rest) = rest.split_at(rest.len().min(CHUNK_BYTES));
            let key = series.key(revision, index);
            let frame = Frame {
                key: &key,
                record_crc,
                is_last: rest.is_empty(),
                data,
            };
            persevering(|| self.db.insert(&key, frame.encode()))?;
            self.keep_pace(data.len())?;
            if frame.is_last {
                break;
            }
        }
        Ok(())
    }

    /// Writes a chunk that was found elsewhere, unless its place is taken. False if it is taken by a
    /// chunk of another record.
    pub fn adopt(&self, frame: &Frame<'_>) -> Result<bool, Fault> {
        let Some(held) = self.db.get(frame.key)? else {
            self.db.insert(frame.key, frame.encode())?;
            return Ok(true);
        };
        Ok(Frame::decode(&held).is_some_and(|held| held.record_crc == frame.record_crc))
    }

    /// Removes whatever chunks a revision holds.
    pub fn clear(&self, series: Series, revision: u64) -> Result<(), Fault> {
        let chunks = series.key(revision, 0)..=series.key(revision, u32::MAX);
        for key in self.db.range(chunks).keys() {
            self.db.remove(key?)?;
        }
        Ok(())
    }

    /// Notes that a record is lost, so that reading it is no sign of fresh damage.
    pub fn put_lost(&self, series: Series, revision: u64) -> Result<(), Fault> {
        self.clear(series, revision)?;
        let key = series.key(revision, 0);
        self.db.insert(&key, frame::stub(&key))?;
        Ok(())
    }

    /// Hands sled's buffers to the operating system. This alone does not survive a power cut, so the
    /// caller syncs next.
    pub fn flush(&self) -> Result<(), Fault> {
        self.db.flush()?;
        if let Some(pace) = &self.pace {
            pace.restart();
        }
        Ok(())
    }

    /// The record at a revision, unless it is absent or torn.
    pub fn get(&self, series: Series, revision: u64) -> Result<Option<Bytes>, Fault> {
        let mut record = Vec::new();
        let is_whole = self.read_into(&mut record, series, revision)?;
        Ok(is_whole.then(|| record.into()))
    }

    /// Appends what there is of a record, and says whether that was all of it.
    fn read_into(
        &self,
        record: &mut Vec<u8>,
        series: Series,
        revision: u64,
    ) -> Result<bool, Fault> {
        for index in 0.. {
            let key = series.key(revision, index);
            let Some(value) = persevering(|| self.db.get(&key))? else {
                break;
            };
            let Some(frame) = Frame::decode(&value).filter(|frame| frame.key == key) else {
                let is_lost = value == frame::stub(&key);
                return Err(if is_lost {
                    Fault::Lost(revision)
                } else {
                    missing(revision)
                });
            };
            record.extend_from_slice(frame.data);
            if frame.is_last {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The last revision that holds any chunk; 0 if none does.
    pub fn last_revision(&self, series: Series) -> Result<u64, Fault> {
        let last = self.after(series, 0).keys().next_back().transpose()?;
        Ok((last.and_then(|key| Place::of(&key))).map_or(0, |place| place.revision))
    }

    /// The records in `after + 1..=through`, which must all exist, until `max_bytes` are gathered.
    ///
    /// Each chunk is looked up, rather than scanned. sled evicts from one of its 256 shards only at
    /// every 64th use of it, and a scan uses each page once: 16,384 pages would pile up past the cache.
    pub fn page(
        &self,
        series: Series,
        after: u64,
        through: u64,
        max_bytes: usize,
    ) -> Result<Vec<Bytes>, Fault> {
        // One buffer for them all, which another core reads far faster than a block for each.
        let likely = (through.saturating_sub(after) as usize).saturating_mul(CHUNK_BYTES);
        let mut bytes = Vec::with_capacity(likely.min(max_bytes.min(1 << 20) + 2 * CHUNK_BYTES));
        let mut lengths = Vec::new();
        for revision in after + 1..=through {
            let start = bytes.len();
            if !self.read_into(&mut bytes, series, revision)? {
                return Err(missing(revision));
            }
            // A second use of its page halves how many pile up.
            persevering(|| self.db.contains_key(series.key(revision, 0)))?;
            lengths.push(bytes.len() - start);
            if bytes.len() >= max_bytes {
                break;
            }
        }
        let mut bytes = Bytes::from(bytes);
        Ok(lengths.into_iter().map(|it| bytes.split_to(it)).collect())
    }

    /// Removes up to `limit` of the chunks past revision `after`, and says whether that was all.
    pub fn trim(&self, series: Series, after: u64, limit: usize) -> Result<bool, Fault> {
        let keys = self.after(series, after).keys().take(limit);
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        // Backwards, so that a crash leaves a torn record torn and not full of holes.
        for key in keys.iter().rev() {
            let removed = persevering(|| self.db.remove(key))?;
            self.keep_pace(removed.map_or(0, |chunk| chunk.len()))?;
        }
        Ok(keys.len() < limit)
    }

    /// The logs with any chunk in `space`, at the cost of one seek each.
    pub fn ids(&self, space: Space) -> Result<Vec<LogId>, Fault> {
        let mut ids = Vec::new();
        let mut from = vec![space as u8];
        while let Some(key) = self.db.range(from..vec![space as u8 + 1]).keys().next() {
            let id = key?[1..].first_chunk().copied().map(u64::from_be_bytes);
            let id = LogId(id.ok_or_else(|| Fault::Damaged("a key is too short".into()))?);
            ids.push(id);
            from = Series(space, id).key(u64::MAX, u32::MAX);
            from.push(0);
        }
        Ok(ids)
    }

    fn after(&self, series: Series, revision: u64) -> sled::Iter {
        let end = series.key(u64::MAX, u32::MAX);
        self.db.range(series.key(revision, u32::MAX)..end)
    }
}

/// Makes a call that may be repeated, up to [`ATTEMPTS`] times.
fn persevering<T>(call: impl Fn() -> sled::Result<T>) -> sled::Result<T> {
    for _ in 1..ATTEMPTS {
        match call() {
            Err(sled::Error::Corruption { .. }) => {}
            outcome => return outcome,
        }
    }
    call()
}

pub(super) fn missing(revision: u64) -> Fault {
    Fault::Damaged(format!("revision {revision} is missing"))
}
