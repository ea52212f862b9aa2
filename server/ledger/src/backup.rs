//! The framing of a backup. `backup.proto` describes it.

use std::io::{self, Read};

use longbox_proto::v1::backup_entry::Entry;
use longbox_proto::v1::{BackupEntry, BackupPicture};
use prost::Message;
use sha2::{Digest, Sha256};

use crate::picture::{Content, PIECE_BYTES};

const FORMAT: u32 = 1;

/// Well over the largest commit. It bounds the memory spent on a file that is no backup.
const MAX_ENTRY: usize = 16 << 20;

/// Gathers a backup, to be taken away in pieces.
#[derive(Debug)]
pub struct Writer {
    ready: Vec<u8>,
    checksum: Sha256,
}

impl Default for Writer {
    fn default() -> Self {
        let mut writer = Self {
            ready: Vec::new(),
            checksum: Sha256::new(),
        };
        writer.add(Entry::Format(FORMAT));
        writer
    }
}

impl Writer {
    /// Adds a log, or the next of its records.
    pub fn add(&mut self, entry: Entry) {
        let bytes = BackupEntry { entry: Some(entry) }.encode_to_vec();
        for part in [&(bytes.len() as u32).to_be_bytes(), bytes.as_slice()] {
            self.checksum.update(part);
            self.ready.extend(part);
        }
    }

    /// Adds one of the last log's pictures.
    pub fn add_picture(&mut self, picture: &Content) {
        for piece in picture.bytes().chunks(PIECE_BYTES as usize) {
            self.add(Entry::Picture(BackupPicture {
                hash: picture.hash().to_string(),
                size: picture.bytes().len() as u32,
                data: piece.to_vec(),
            }));
        }
    }

    /// What has been added since the last time.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.ready)
    }

    /// The last piece.
    pub fn finish(mut self) -> Vec<u8> {
        self.add(Entry::Checksum(self.checksum.clone().finalize().to_vec()));
        self.ready
    }
}

/// Reads a backup's logs and records. None can be trusted until the end has been reached.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    checksum: Sha256,
}

impl<R: Read> Reader<R> {
    /// Starts reading.
    ///
    /// # Errors
    ///
    /// If it is no backup, or a newer longbox made it.
    pub fn new(source: R) -> io::Result<Self> {
        let mut reader = Self {
            source,
            checksum: Sha256::new(),
        };
        match reader.entry() {
            Ok(Entry::Format(FORMAT)) => Ok(reader),
            Ok(Entry::Format(other)) => Err(io::Error::other(format!(
                "it is in format {other}, and this longbox reads only format {FORMAT}"
            ))),
            _ => Err(io::Error::other("it is not a longbox backup")),
        }
    }

    /// The next log, record or piece of a picture; `None` at the end, once the checksum has been found right.
    ///
    /// # Errors
    ///
    /// If it is cut short or altered.
    pub fn read(&mut self) -> io::Result<Option<Entry>> {
        let so_far = self.checksum.clone();
        match self.entry()? {
            Entry::Checksum(stated)
                if stated == so_far.finalize().as_slice() && self.source.read(&mut [0])? == 0 =>
            {
                Ok(None)
            }
            Entry::Checksum(_) | Entry::Format(_) => Err(altered()),
            entry => Ok(Some(entry)),
        }
    }

    fn entry(&mut self) -> io::Result<Entry> {
        let mut length = [0; 4];
        self.fill(&mut length)?;
        let length =
            Some(u32::from_be_bytes(length) as usize).filter(|&length| length <= MAX_ENTRY);
        let mut bytes = vec![0; length.ok_or_else(altered)?];
        self.fill(&mut bytes)?;
        BackupEntry::decode(bytes.as_slice())
            .ok()
            .and_then(|found| found.entry)
            .ok_or_else(altered)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.source
            .read_exact(bytes)
            .map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => io::Error::other("it is cut short"),
                _ => error,
            })?;
        self.checksum.update(bytes);
        Ok(())
    }
}

fn altered() -> io::Error {
    io::Error::other("it has been damaged or altered")
}
