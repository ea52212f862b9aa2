//! How records lie in sled.
//!
//! ```text
//! key    space (1) | log id (8) | revision (8) | chunk index (4), big-endian
//! value  a frame holding up to CHUNK_BYTES of the record
//! ```
//!
//! Most records are one chunk. Chunks are written in order and sled recovers a prefix of its
//! writes, so a record whose last chunk is there is whole.

use std::path::Path;

use bytes::Bytes;

use super::error::Fault;
use super::frame::Frame;
use crate::LogId;

/// sled moves a page of over 128 KiB to a file that it never syncs. A leaf splits once it has
/// over 16 values, so at this size it stays well short of that.
pub(super) const CHUNK_BYTES: usize = 4000;

/// In place of sled's 1 GiB. A loaded campaign is in memory anyway; this serves catching up.
const CACHE_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Space {
    /// An empty record for each log that has been deleted, whose other chunks may linger.
    Deleted = b'd',
    /// A listed log's name, as its only record. A name in a key could outgrow an index page.
    Names = b'n',
    Records = b'r',
}

/// The numbered records of one log in one space.
#[derive(Clone, Copy)]
pub(super) struct Series(Space, LogId);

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
pub(super) struct Chunks(pub sled::Db);

impl Chunks {
    pub fn open(dir: &Path) -> Result<Self, Fault> {
        let config = sled::Config::new()
            .path(dir)
            .cache_capacity(CACHE_BYTES)
            // The writer does the flushing, so that an idle server leaves the disk alone.
            .flush_every_ms(None);
        Ok(Self(config.open()?))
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
            self.0.insert(&key, frame.encode())?;
            if frame.is_last {
                break;
            }
        }
        Ok(())
    }

    /// Hands sled's buffers to the operating system. This alone does not survive a power cut.
    pub fn flush(&self) -> Result<(), Fault> {
        self.0.flush()?;
        Ok(())
    }

    /// Reads on from revision `after + 1`.
    pub fn cursor(&self, series: Series, after: u64) -> Cursor {
        Cursor {
            chunks: self.after(series, after),
            series,
            revision: after,
        }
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
        let (mut page, mut bytes) = (Vec::new(), 0);
        for revision in after + 1..=through {
            let record = join(series, revision, |key| Ok(self.0.get(key)?))?;
            let record = record.ok_or_else(|| missing(revision))?;
            bytes += record.len();
            page.push(record);
            if bytes >= max_bytes {
                break;
            }
        }
        Ok(page)
    }

    /// Removes up to `limit` of the chunks past revision `after`, and says whether that was all.
    pub fn trim(&self, series: Series, after: u64, limit: usize) -> Result<bool, Fault> {
        let keys = self.after(series, after).keys().take(limit);
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        // Backwards, so that a crash leaves a torn record torn and not full of holes.
        for key in keys.iter().rev() {
            self.0.remove(key)?;
        }
        Ok(keys.len() < limit)
    }

    /// The logs with any chunk in `space`, at the cost of one seek each.
    pub fn ids(&self, space: Space) -> Result<Vec<LogId>, Fault> {
        let mut ids = Vec::new();
        let mut from = vec![space as u8];
        while let Some(key) = self.0.range(from..vec![space as u8 + 1]).keys().next() {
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
        self.0.range(series.key(revision, u32::MAX)..end)
    }
}

/// Joins consecutive chunks into consecutive records.
pub(super) struct Cursor {
    chunks: sled::Iter,
    series: Series,
    revision: u64,
}

impl Cursor {
    /// The next record, or `None` if the series ends before or within it.
    pub fn next_record(&mut self) -> Result<Option<Bytes>, Fault> {
        self.revision += 1;
        join(self.series, self.revision, |_| {
            Ok(self.chunks.next().transpose()?.map(|(_, value)| value))
        })
    }
}

/// The record whose chunks `fetch` gives in turn, unless they stop short.
fn join(
    series: Series,
    revision: u64,
    mut fetch: impl FnMut(&[u8]) -> Result<Option<sled::IVec>, Fault>,
) -> Result<Option<Bytes>, Fault> {
    let mut record = Vec::new();
    for index in 0.. {
        let key = series.key(revision, index);
        let Some(value) = fetch(&key)? else { break };
        let frame = Frame::decode(&value).filter(|frame| frame.key == key);
        let frame = frame.ok_or_else(|| missing(revision))?;
        record.extend_from_slice(frame.data);
        if frame.is_last {
            return Ok(Some(record.into()));
        }
    }
    Ok(None)
}

fn missing(revision: u64) -> Fault {
    Fault::Damaged(format!("revision {revision} is missing"))
}
