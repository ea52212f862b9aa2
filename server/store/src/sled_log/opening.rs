//! What the store was like when it was last opened, and whether it has gone backwards since.
//!
//! A log may have if it has no [mark](super::marks), or if the folder is a copy. A copy is told by
//! its stamp: an empty file, new at each opening, whose change time no copying program can keep.
//!
//! ```text
//! first line   the stamp's name | its change time
//! each log     log id | head | setback
//! ```

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, Metadata};
use std::io::{self, Write};

use super::folder::{Folder, if_present, sync_directory};
use super::marks::Mark;
use crate::LogId;

const STAMP: &str = "stamp.";

#[derive(Default)]
pub(super) struct Opening {
    /// The stamp is not the file that this opening made.
    is_copy: bool,
    logs: HashMap<LogId, Revisions>,
}

#[derive(Clone, Copy)]
struct Revisions {
    head: u64,
    setback: u64,
}

impl Opening {
    /// The last one on record. A folder with none has had no setback that anyone can tell.
    pub fn read(folder: &Folder) -> io::Result<Self> {
        let Some(bytes) = if_present(fs::read(folder.opening()))? else {
            return Ok(Self::default());
        };
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.lines();
        let stamp = lines.next().and_then(|line| line.split_once(' '));
        let is_original = stamp.is_some_and(|(name, time)| {
            fs::metadata(folder.log().join(name)).is_ok_and(|stamp| change_time(&stamp) == time)
        });
        Ok(Self {
            is_copy: !is_original,
            logs: lines.filter_map(parse_log).collect(),
        })
    }

    pub fn head(&self, id: LogId) -> u64 {
        self.logs.get(&id).map_or(0, |log| log.head)
    }

    /// See [`Log::setback`](crate::Log::setback).
    pub fn setback(&self, id: LogId) -> u64 {
        self.logs.get(&id).map_or(0, |log| log.setback)
    }

    /// Durably records the opening after this one, which found `marks` and logs that end at `heads`.
    pub fn record_next(&self, folder: &Folder, marks: &[Mark], heads: &[Mark]) -> io::Result<Self> {
        let marked: HashSet<LogId> = marks.iter().map(|mark| mark.id).collect();
        let mut next = Self::default();
        for Mark { id, revision, name } in heads {
            let doubt = match (self.is_copy, marked.contains(id)) {
                (true, _) => Some("the data folder is a copy"),
                (false, false) => Some("its high-water mark is gone"),
                (false, true) => None,
            };
            if let Some(cause) = doubt {
                tracing::error!(log = %id, ?name, revision, cause, "a log may have gone backwards");
            }
            let (head, setback) = (*revision, doubt.map_or(self.setback(*id), |_| *revision));
            next.logs.insert(*id, Revisions { head, setback });
        }
        next.write(folder)?;
        Ok(next)
    }

    /// The old stamp goes last, so that a crash is never taken for a copy.
    fn write(&self, folder: &Folder) -> io::Result<()> {
        let name = format!(
            "{STAMP}{:016x}",
            getrandom::u64().map_err(io::Error::other)?
        );
        let stamp = folder.log().join(&name);
        File::create(&stamp)?.sync_all()?;
        sync_directory(&folder.log())?;

        let mut text = format!("{name} {}\n", change_time(&fs::metadata(&stamp)?));
        for (id, Revisions { head, setback }) in &self.logs {
            text += &format!("{id} {head} {setback}\n");
        }
        let draft = folder.opening().with_extension("new");
        let mut file = File::create(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(draft, folder.opening())?;
        sync_directory(folder.root())?;

        for entry in fs::read_dir(folder.log())? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(STAMP) && entry.path() != stamp {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

fn parse_log(line: &str) -> Option<(LogId, Revisions)> {
    let mut words = line.split(' ');
    let id = LogId(u64::from_str_radix(words.next()?, 16).ok()?);
    let (head, setback) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some((id, Revisions { head, setback }))
}

#[cfg(unix)]
fn change_time(file: &Metadata) -> String {
    use std::os::unix::fs::MetadataExt;
    format!("{}.{:09}", file.ctime(), file.ctime_nsec())
}

/// The creation time is the nearest thing, though some programs do keep it.
#[cfg(not(unix))]
fn change_time(file: &Metadata) -> String {
    let since_1970 = |time: std::time::SystemTime| time.duration_since(std::time::UNIX_EPOCH).ok();
    let created = file.created().ok().and_then(since_1970);
    created.unwrap_or_default().as_nanos().to_string()
}
