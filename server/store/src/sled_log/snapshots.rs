//! The snapshot cache: one file per snapshot, outside sled and never synced.
//!
//! A file is the snapshot followed by a CRC-32 of its log id, its revision and its bytes. So one
//! that a crash left short, or that was copied to the wrong place, is not taken for the real one.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use tempfile::NamedTempFile;

use super::folder::{if_present, private_folders};
use crate::LogId;

#[derive(Clone)]
pub(super) struct Snapshots {
    root: Arc<Path>,
}

impl Snapshots {
    pub fn new(root: PathBuf) -> Self {
        Self { root: root.into() }
    }

    pub fn save(&self, id: LogId, revision: u64, snapshot: &[u8]) -> io::Result<()> {
        // The cache may be deleted at any time, root and all.
        private_folders().create(self.folder(id))?;
        // In the root, where `retain` finds it if the server dies before the rename.
        let mut file = NamedTempFile::new_in(&self.root)?;
        file.write_all(snapshot)?;
        file.write_all(&checksum(id, revision, snapshot))?;
        file.persist(self.file(id, revision))?;
        Ok(())
    }

    pub fn load(&self, id: LogId, revision: u64) -> io::Result<Option<Bytes>> {
        let Some(mut bytes) = if_present(fs::read(self.file(id, revision)))? else {
            return Ok(None);
        };
        let stored = bytes.split_off(bytes.len().saturating_sub(4));
        if stored != checksum(id, revision, &bytes) {
            let message = format!("the snapshot at revision {revision} is damaged");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(Some(bytes.into()))
    }

    pub fn remove(&self, id: LogId) -> io::Result<()> {
        if_present(fs::remove_dir_all(self.folder(id))).map(drop)
    }

    /// Removes everything but the snapshots of `ids`.
    pub fn retain(&self, ids: impl Iterator<Item = LogId>) -> io::Result<()> {
        let kept: HashSet<_> = ids.map(|id| self.folder(id)).collect();
        for entry in fs::read_dir(&self.root)? {
            match entry?.path() {
                path if kept.contains(&path) => {}
                path if path.is_dir() => fs::remove_dir_all(path)?,
                path => fs::remove_file(path)?,
            }
        }
        Ok(())
    }

    fn folder(&self, id: LogId) -> PathBuf {
        self.root.join(id.to_string())
    }

    fn file(&self, id: LogId, revision: u64) -> PathBuf {
        self.folder(id).join(revision.to_string())
    }
}

fn checksum(id: LogId, revision: u64, snapshot: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(&id.0.to_be_bytes());
    crc.update(&revision.to_be_bytes());
    crc.update(snapshot);
    crc.finalize().to_be_bytes()
}
