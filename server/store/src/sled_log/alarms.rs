//! The alarms: all in memory, with each change added to a file outside sled.
//!
//! An entry is a log's id, its time and a CRC-32, and the last for each log counts. The file is a cache.
//! If it is missing or unsound every log is taken to be due, so it is removed if it cannot be kept up.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::folder::{Folder, if_present, sync_directory};
use crate::{Alarm, LogId};

const ENTRY_BYTES: usize = 20;

/// In an entry, for an alarm that has been removed.
const NEVER: u64 = u64::MAX;

/// The file is written afresh once it has this many entries to spare, and as many as are in force.
const SLACK: usize = 1024;

/// Every method may block.
pub(super) struct Alarms(Mutex<Inner>);

struct Inner {
    by_log: HashMap<LogId, Setting>,
    by_time: BTreeSet<Alarm>,
    path: PathBuf,
    /// Where a new file is made. Whatever a crash leaves there is cleared away.
    scratch: PathBuf,
    /// With the number of entries in it. `None` until it is first written.
    file: Option<(File, usize)>,
}

#[derive(Clone, Copy)]
struct Setting {
    due: u64,
    /// The revision that it was worked out from. That matters only between calls that overlap, so it
    /// is not saved.
    revision: u64,
}

impl Alarms {
    pub fn open(folder: &Folder, listed: impl Iterator<Item = LogId>) -> Self {
        let saved = fs::read(folder.alarms()).ok().and_then(|it| decode(&it));
        let mut inner = Inner {
            by_log: HashMap::new(),
            by_time: BTreeSet::new(),
            path: folder.alarms(),
            scratch: folder.snapshots(),
            file: None,
        };
        for id in listed {
            let due = saved.as_ref().map_or(Some(0), |it| it.get(&id).copied());
            let due = due.filter(|&due| due != NEVER);
            inner.replace(id, due.map(|due| Setting { due, revision: 0 }));
        }
        if saved.is_none()
            && let Err(error) = inner.rewrite()
        {
            tracing::warn!(%error, "cannot save the alarms");
        }
        Self(Mutex::new(inner))
    }

    /// Durably, for an append that is about to reach `revision`.
    pub fn bring_forward(&self, id: LogId, revision: u64, due: u64) -> io::Result<()> {
        let mut inner = self.lock();
        let due = inner.by_log.get(&id).map_or(due, |old| old.due.min(due));
        inner.change(id, Some(Setting { due, revision }))
    }

    /// After an append that failed, and left the log at `head`.
    pub fn fall_back(&self, id: LogId, head: u64) {
        if let Some(setting) = self.lock().by_log.get_mut(&id) {
            setting.revision = setting.revision.min(head);
        }
    }

    pub fn set(&self, id: LogId, revision: u64, due: Option<u64>) -> io::Result<()> {
        let mut inner = self.lock();
        match inner.by_log.get(&id) {
            Some(newer) if newer.revision > revision => Ok(()),
            _ => inner.change(id, due.map(|due| Setting { due, revision })),
        }
    }

    pub fn earliest(&self, limit: usize) -> Vec<Alarm> {
        self.lock().by_time.iter().take(limit).copied().collect()
    }

    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Inner {
    /// Gives the time that it was due before.
    fn replace(&mut self, id: LogId, setting: Option<Setting>) -> Option<u64> {
        let old = self.by_log.remove(&id).map(|old| old.due);
        if let Some(due) = old {
            self.by_time.remove(&Alarm { due, id });
        }
        if let Some(setting @ Setting { due, .. }) = setting {
            self.by_log.insert(id, setting);
            self.by_time.insert(Alarm { due, id });
        }
        old
    }

    fn change(&mut self, id: LogId, setting: Option<Setting>) -> io::Result<()> {
        let old = self.replace(id, setting).unwrap_or(NEVER);
        let due = setting.map_or(NEVER, |it| it.due);
        if due == old {
            return Ok(());
        }
        // If a crash loses a later time, the alarm only rings early.
        self.save(Alarm { due, id }, due < old).or_else(|error| {
            tracing::warn!(%error, "cannot save the alarms; the next start works them out again");
            self.file = None;
            if_present(fs::remove_file(&self.path))?;
            self.sync_name()
        })
    }

    fn save(&mut self, alarm: Alarm, must_last: bool) -> io::Result<()> {
        let most = 2 * self.by_log.len() + SLACK;
        let Some((file, entries)) = self.file.as_mut().filter(|(_, entries)| *entries < most)
        else {
            return self.rewrite();
        };
        *entries += 1;
        file.write_all(&encode(alarm))?;
        if must_last { file.sync_data() } else { Ok(()) }
    }

    fn rewrite(&mut self) -> io::Result<()> {
        self.file = None;
        let mut draft = NamedTempFile::new_in(&self.scratch)?;
        let entries = self.by_time.iter().flat_map(|&alarm| encode(alarm));
        draft.write_all(&Vec::from_iter(entries))?;
        draft.as_file().sync_data()?;
        self.file = Some((draft.persist(&self.path)?, self.by_time.len()));
        self.sync_name()
    }

    fn sync_name(&self) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), sync_directory)
    }
}

fn encode(Alarm { due, id }: Alarm) -> Vec<u8> {
    let content = [id.0.to_be_bytes(), due.to_be_bytes()].concat();
    [&content[..], &crc32fast::hash(&content).to_be_bytes()].concat()
}

/// `None` unless every entry is sound.
fn decode(bytes: &[u8]) -> Option<HashMap<LogId, u64>> {
    let read = |entry: &[u8]| {
        let (id, rest) = entry.split_first_chunk()?;
        let (id, due) = (
            LogId(u64::from_be_bytes(*id)),
            u64::from_be_bytes(*rest.first_chunk()?),
        );
        (encode(Alarm { due, id }) == entry).then_some((id, due))
    };
    bytes.chunks(ENTRY_BYTES).map(read).collect()
}
