//! What is put round each chunk, so that it can be found in sled's file without sled.
//!
//! ```text
//! MAGIC (4) | key (21) | the whole record's CRC-32 (4) | last? (1) | length (2) | data | CRC-32 (4)
//! ```

use bytes::{Buf, BufMut};

/// Not UTF-8, so no text that a user types can hold a frame.
pub(super) const MAGIC: [u8; 4] = *b"\xFFLb\x01";

const KEY_BYTES: usize = 21;
const HEAD_BYTES: usize = MAGIC.len() + KEY_BYTES + 7;

/// No frame is longer.
pub(super) const MAX_BYTES: usize = HEAD_BYTES + u16::MAX as usize + 4;

pub(super) struct Frame<'a> {
    pub key: &'a [u8],
    /// Tells a record's chunks from those of a torn one that had the same place.
    pub record_crc: u32,
    pub is_last: bool,
    pub data: &'a [u8],
}

impl<'a> Frame<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(HEAD_BYTES + self.data.len() + 4);
        bytes.put_slice(&MAGIC);
        bytes.put_slice(self.key);
        bytes.put_u32(self.record_crc);
        bytes.put_u8(self.is_last.into());
        bytes.put_u16(self.data.len() as u16);
        bytes.put_slice(self.data);
        bytes.put_u32(crc32fast::hash(&bytes));
        bytes
    }

    /// The key of the frame that `bytes` starts with, even if the frame is broken.
    pub fn key_in(bytes: &[u8]) -> Option<&[u8]> {
        bytes.strip_prefix(&MAGIC)?.get(..KEY_BYTES)
    }

    /// The intact frame that `bytes` starts with.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (key, mut fields) = bytes
            .get(..HEAD_BYTES)?
            .strip_prefix(&MAGIC)?
            .split_at(KEY_BYTES);
        let (record_crc, is_last, length) = (
            fields.get_u32(),
            fields.get_u8() == 1,
            usize::from(fields.get_u16()),
        );
        let (checked, mut crc) = bytes
            .get(..HEAD_BYTES + length + 4)?
            .split_at(HEAD_BYTES + length);
        (crc32fast::hash(checked) == crc.get_u32()).then(|| Self {
            key,
            record_crc,
            is_last,
            data: &checked[HEAD_BYTES..],
        })
    }
}

/// The start of a frame and no more. It holds no record, but is a trace of one in sled's file.
pub(super) fn stub(key: &[u8]) -> Vec<u8> {
    [&MAGIC, key].concat()
}
