//! Finding every intact record in a damaged folder, by reading sled's file as plain bytes. sled
//! itself stops at the first damage that it meets.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::OpenError;
use super::chunks::{Place, Series, Space};
use super::folder::{Folder, if_present};
use super::frame::{self, Frame, MAGIC};
use super::marks::Marks;
use super::pictures::Pictures;
use crate::{LogId, PictureId};

/// How much of a file is read at once.
const WINDOW_BYTES: u64 = 1 << 20;

/// What is left of one log.
#[derive(Debug, Default)]
pub struct Remains {
    /// What it was listed under; perhaps only the start of a long name.
    pub name: String,
    /// The last revision known to have been acknowledged.
    pub acknowledged: u64,
    /// By revision. One that was written twice, after a loss, has both records.
    pub records: BTreeMap<u64, Vec<Bytes>>,
    /// Those whose files could be read.
    pub pictures: Vec<(PictureId, Bytes)>,
}

/// The remains of every listed log in `dir`. Blocks, holds them all in memory, and changes no data.
///
/// # Errors
///
/// If the folder is in use or cannot be read.
pub fn carve(dir: &Path) -> Result<BTreeMap<LogId, Remains>, OpenError> {
    let folder = Folder::claim(dir)?;
    let files = [folder.damaged_db(), folder.kept_db(), folder.db()];
    let records = whole_records(&files).map_err(|error| folder.unusable(error))?;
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
    for (Series(space, id), revision, record) in records {
        match space {
            Space::Deleted => deleted.push(id),
            Space::Names => {
                logs.entry(id).or_default().name = String::from_utf8_lossy(&record).into_owned();
            }
            Space::Records => {
                if let Some(log) = logs.get_mut(&id) {
                    log.records.entry(revision).or_default().push(record.into());
                }
            }
        }
    }
    logs.retain(|id, _| !deleted.contains(id));
    let pictures = Pictures::new(folder.pictures());
    for (&id, log) in &mut logs {
        let read = |picture| Some((picture, pictures.read(id, picture, 0, u32::MAX).ok()??));
        let listed = pictures.list(id).unwrap_or_default();
        log.pictures = listed.into_iter().filter_map(read).collect();
    }
    Ok(logs)
}

fn whole_records(
    files: &[PathBuf],
) -> io::Result<impl Iterator<Item = (Series, u64, Vec<u8>)> + use<>> {
    let mut found = BTreeMap::<(Series, u64, u32), BTreeMap<u32, Vec<u8>>>::new();
    search(files, |place, frame| {
        if let Some(frame) = frame {
            let record = (place.series, place.revision, frame.record_crc);
            let chunks = found.entry(record).or_default();
            chunks.insert(place.index, frame.data.to_vec());
        }
        io::Result::Ok(())
    })?;
    Ok(found
        .into_iter()
        .filter_map(|((series, revision, crc), chunks)| {
            let record = Vec::from_iter(chunks.into_values()).concat();
            (crc32fast::hash(&record) == crc).then_some((series, revision, record))
        }))
}

/// Shows `visit` the place of every frame in those of `files` that exist, and the frame if it is
/// intact. sled writes most frames several times.
pub(super) fn search<E: From<io::Error>>(
    files: &[PathBuf],
    mut visit: impl FnMut(Place, Option<Frame<'_>>) -> Result<(), E>,
) -> Result<(), E> {
    for path in files {
        let Some(file) = if_present(File::open(path))? else {
            continue;
        };
        let mut window = Vec::new();
        loop {
            let is_last = (&file).take(WINDOW_BYTES).read_to_end(&mut window)? == 0;
            // A frame that starts later may run on into the next window.
            let held_over = if is_last { 0 } else { frame::MAX_BYTES };
            let searched = window.len().saturating_sub(held_over);
            for start in
                memchr::memmem::find_iter(&window, &MAGIC).take_while(|&start| start < searched)
            {
                if let Some(place) = Frame::key_in(&window[start..]).and_then(Place::of) {
                    visit(place, Frame::decode(&window[start..]))?;
                }
            }
            if is_last {
                break;
            }
            window.drain(..searched);
        }
    }
    Ok(())
}
