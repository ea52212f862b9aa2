//! Pictures: a synced file each, outside sled, whose pages must stay small.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use tempfile::NamedTempFile;

use super::folder::{create_private, if_present, retain_folders_of, sync_directory};
use crate::{LogId, PictureId};

#[derive(Clone)]
pub(super) struct Pictures {
    root: Arc<Path>,
}

impl Pictures {
    pub fn new(root: PathBuf) -> Self {
        Self { root: root.into() }
    }

    pub fn save(&self, id: LogId, picture: PictureId, content: &[u8]) -> io::Result<()> {
        create_private(&self.folder(id))?;
        // In the root, where `retain` finds it if the server dies before the rename.
        let mut file = NamedTempFile::new_in(&self.root)?;
        file.write_all(content)?;
        file.as_file().sync_all()?;
        file.persist(self.file(id, picture))?;
        sync_directory(&self.folder(id))
    }

    pub fn read(
        &self,
        id: LogId,
        picture: PictureId,
        offset: u32,
        length: u32,
    ) -> io::Result<Option<Bytes>> {
        let Some(mut file) = if_present(File::open(self.file(id, picture)))? else {
            return Ok(None);
        };
        let mut piece = Vec::new();
        file.seek(SeekFrom::Start(offset.into()))?;
        file.take(length.into()).read_to_end(&mut piece)?;
        Ok(Some(piece.into()))
    }

    pub fn list(&self, id: LogId) -> io::Result<Vec<PictureId>> {
        let mut pictures = Vec::new();
        for entry in if_present(fs::read_dir(self.folder(id)))?
            .into_iter()
            .flatten()
        {
            // A file manager may have left something of its own here.
            let hash = hex::FromHex::from_hex(entry?.file_name().as_encoded_bytes());
            pictures.extend(hash.map(PictureId));
        }
        pictures.sort_unstable();
        Ok(pictures)
    }

    pub fn remove(&self, id: LogId) -> io::Result<()> {
        if_present(fs::remove_dir_all(self.folder(id))).map(drop)
    }

    /// Removes everything but the pictures of `ids`.
    pub fn retain(&self, ids: impl Iterator<Item = LogId>) -> io::Result<()> {
        retain_folders_of(ids, &self.root)
    }

    fn folder(&self, id: LogId) -> PathBuf {
        self.root.join(id.to_string())
    }

    fn file(&self, id: LogId, picture: PictureId) -> PathBuf {
        self.folder(id).join(hex::encode(picture.0))
    }
}
