//! The last record of each log that this server knows to have been in the database.
//!
//! They are kept outside the database, so that a stale copy of it can be told from the real one. Each
//! is also a small file, written with no sync: after a power cut it may lag, but it never leads.

use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::LogId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub id: LogId,
    pub revision: i64,
    /// The record's SHA-256, in hexadecimal.
    pub digest: String,
}

impl Mark {
    /// Reads a notification or a file: the log's key, the revision and the digest.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        Some(Self {
            id: LogId(words.next()?.parse::<i64>().ok()?.cast_unsigned()),
            revision: words.next()?.parse().ok()?,
            digest: words.next()?.to_owned(),
        })
    }
}

/// As [`parse`](Self::parse) reads it.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            super::key(self.id),
            self.revision,
            self.digest
        )
    }
}

pub(super) struct Marks {
    folder: Option<PathBuf>,
    held: Mutex<HashMap<LogId, Mark>>,
    warning: Once,
}

impl Marks {
    /// Those that an earlier run left in `folder`. With no folder, they last only as long as this one.
    pub fn read(folder: Option<&Path>) -> Self {
        let files = folder.and_then(|folder| fs::read_dir(folder).ok());
        let marks = (files.into_iter().flatten())
            .filter_map(|file| Mark::parse(&fs::read_to_string(file.ok()?.path()).ok()?));
        Self {
            folder: folder.map(Path::to_owned),
            held: Mutex::new(marks.map(|mark| (mark.id, mark)).collect()),
            warning: Once::new(),
        }
    }

    pub fn get(&self, id: LogId) -> Option<Mark> {
        self.held().get(&id).cloned()
    }

    pub fn all(&self) -> Vec<Mark> {
        self.held().values().cloned().collect()
    }

    /// Does nothing if the log's mark is as high already.
    pub fn raise(&self, mark: Mark) {
        let mut held = self.held();
        if held
            .get(&mark.id)
            .is_none_or(|old| old.revision < mark.revision)
        {
            self.in_file(mark.id, |path| write(path, &mark));
            held.insert(mark.id, mark);
        }
    }

    pub fn remove(&self, id: LogId) {
        if self.held().remove(&id).is_some() {
            self.in_file(id, |path| fs::remove_file(path));
        }
    }

    /// A server with a database needs no folder in order to serve, so a failure is only logged.
    fn in_file(&self, id: LogId, change: impl FnOnce(&Path) -> io::Result<()>) {
        if let Some(folder) = &self.folder
            && let Err(error) = change(&folder.join(id.to_string()))
        {
            self.warning.call_once(|| {
                tracing::warn!(%error, ?folder, "cannot keep marks, so a database that goes backwards while this server is down may go unnoticed");
            });
        }
    }

    fn held(&self) -> MutexGuard<'_, HashMap<LogId, Mark>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One write of a fixed length over the last, so that a kill leaves the old mark or the new.
fn write(path: &Path, mark: &Mark) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        fs::create_dir_all(folder)?;
    }
    let line = format!(
        "{:20} {:20} {}\n",
        super::key(mark.id),
        mark.revision,
        mark.digest
    );
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.write_all(line.as_bytes())
}
