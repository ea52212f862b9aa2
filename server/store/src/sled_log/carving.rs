//! Finding every intact record in a damaged folder, by reading sled's file as plain bytes. sled
//! itself stops at the first damage that it meets.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use bytes::{Buf, Bytes};

use super::OpenError;
use super::chunks::Space;
use super::folder::{Folder, if_present};
use super::frame::{Frame, MAGIC};
use super::marks::Marks;
use crate::LogId;

/// What is left of one log.
#[derive(Debug, Default)]
pub struct Remains {
    /// What it was listed under; perhaps only the start of a long name.
    pub name: String,
    /// The last revision known to have been acknowledged.
    pub acknowledged: u64,
    /// By revision. One that was written twice, after a loss, has both records.
    pub records: BTreeMap<u64, Vec<Bytes>>,
}

/// The remains of every listed log in `dir`. Blocks, holds them all in memory, and changes no data.
///
/// # Errors
///
/// If the folder is in use or cannot be read.
pub fn carve(dir: &Path) -> Result<BTreeMap<LogId, Remains>, OpenError> {
    let folder = Folder::claim(dir)?;
    let mut files = Vec::new();
    for path in [folder.kept_db(), folder.db()] {
        files.extend(if_present(fs::read(path)).map_err(|error| folder.unusable(error))?);
    }
    let mut logs = BTreeMap::<LogId, Remains>::new();
    for mark in Marks::read(&folder.high_water()).map_err(|error| folder.unusable(error))? {
        logs.insert(
            mark.id,
            Remains {
                name: mark.name.to_string(),
                acknowledged: mark.revision,
                ..Remains::default()
            },
        );
    }
    let mut deleted = Vec::new();
    // In key order: the deleted, then the names, then the records.
    for ((space, id, revision), record) in whole_records(&files) {
        if space == Space::Deleted as u8 {
            deleted.push(id);
        } else if space == Space::Names as u8 {
            logs.entry(id).or_default().name = String::from_utf8_lossy(&record).into_owned();
        } else if let Some(log) = logs.get_mut(&id) {
            log.records.entry(revision).or_default().push(record.into());
        }
    }
    logs.retain(|id, _| !deleted.contains(id));
    Ok(logs)
}

/// A space, a log and a revision.
type Place = (u8, LogId, u64);

fn whole_records(files: &[Vec<u8>]) -> impl Iterator<Item = (Place, Vec<u8>)> {
    let mut found = BTreeMap::<(Place, u32), BTreeMap<u32, Frame>>::new();
    for file in files {
        for frame in memchr::memmem::find_iter(file, &MAGIC)
            .filter_map(|start| Frame::decode(&file[start..]))
        {
            let mut key = frame.key;
            let place = (key.get_u8(), LogId(key.get_u64()), key.get_u64());
            found
                .entry((place, frame.record_crc))
                .or_default()
                .insert(key.get_u32(), frame);
        }
    }
    found.into_iter().filter_map(|((place, crc), chunks)| {
        let record = Vec::from_iter(chunks.values().map(|chunk| chunk.data)).concat();
        (crc32fast::hash(&record) == crc).then_some((place, record))
    })
}
