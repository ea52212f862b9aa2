//! Pictures, which commits name by hash, and which archives and backups carry in pieces.

use bytes::Bytes;
use longbox_proto::map::v1::{Picture, event};
use longbox_proto::v1::event::Fact;

use crate::Hash;

/// The most bytes in a picture.
pub const MAX_BYTES: u32 = 64 << 20;

/// The most bytes of a picture that are read, sent or written at once.
pub const PIECE_BYTES: u32 = 512 << 10;

/// The picture that a fact puts on the table.
pub fn named_in(fact: &Fact) -> Option<&Picture> {
    match fact {
        Fact::PortraitSet(set) => set.picture.as_ref(),
        Fact::Map(map) => match &map.fact {
            Some(event::Fact::MapPictureSet(set)) => set.picture.as_ref(),
            _ => None,
        },
        _ => None,
    }
}

/// A whole picture, which is known to have its hash.
#[derive(Clone, Debug)]
pub struct Content {
    hash: Hash,
    bytes: Bytes,
}

impl Content {
    /// Hashes some bytes.
    pub fn of(bytes: Bytes) -> Self {
        let hash = Hash::of(&bytes);
        Self { hash, bytes }
    }

    /// The SHA-256 of its bytes.
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// Its bytes.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }
}

/// Joins pieces into pictures, one picture at a time.
#[derive(Debug, Default)]
pub struct Joiner {
    /// The hash and the size of the one that is under way.
    expected: Option<(String, u32)>,
    bytes: Vec<u8>,
}

impl Joiner {
    /// Takes the next piece, and gives the picture if that was its last. An error is a clause.
    pub fn add(
        &mut self,
        hash: &str,
        size: u32,
        piece: &[u8],
    ) -> Result<Option<Content>, &'static str> {
        let expected = self.expected.get_or_insert_with(|| (hash.to_owned(), size));
        if (expected.0.as_str(), expected.1) != (hash, size) {
            return Err("the picture before it is cut short");
        }
        if size > MAX_BYTES || self.bytes.len() + piece.len() > size as usize {
            return Err("a picture is too long");
        }
        self.bytes.extend_from_slice(piece);
        if self.bytes.len() < size as usize {
            return Ok(None);
        }
        let content = Content::of(std::mem::take(self).bytes.into());
        match content.hash.to_string() == hash {
            true => Ok(Some(content)),
            false => Err("a picture does not have its hash"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The SHA-256 of `abc`, from FIPS 180-2.
    const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    #[test]
    fn only_the_right_pieces_in_order_make_a_picture() {
        let joined = |hash, size, last: &str| {
            let mut joiner = Joiner::default();
            assert!(joiner.add(ABC, 3, b"a").unwrap().is_none());
            (joiner.add(hash, size, last.as_bytes())).map(|whole| whole.unwrap().bytes)
        };
        assert_eq!(joined(ABC, 3, "bc"), Ok("abc".into()));
        assert_eq!(
            joined(ABC, 3, "cb"),
            Err("a picture does not have its hash")
        );
        assert_eq!(joined(ABC, 3, "bcd"), Err("a picture is too long"));
        assert_eq!(
            joined("00", 3, "bc"),
            Err("the picture before it is cut short")
        );
    }
}
