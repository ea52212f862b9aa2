//! Where a commit's header and parts lie in its bytes: a `Record`, in the one form that is stored.

use std::ops::Range;

use bytes::Bytes;
use longbox_proto::v1::sealed_part::Content;
use longbox_proto::v1::{AudienceClass, Record, SealedPart};

use crate::{Fault, Hash, wire};

const HEADER: u8 = wire::key(1);
const PART: u8 = wire::key(2);

/// The keys of a `SealedPart`.
const CLASS: u8 = 1 << 3;
const BODY: u8 = wire::key(2);
const DIGEST: u8 = wire::key(3);

/// One part of a record.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub class: AudienceClass,
    pub is_withheld: bool,
    /// Its body, or its digest if it is withheld.
    pub bytes: &'a [u8],
}

impl<'a> Piece<'a> {
    /// Checks a part that prost has read.
    fn of(part: &'a SealedPart) -> Result<Self, Fault> {
        let (is_withheld, bytes) = match (part.audience_class(), &part.content) {
            (AudienceClass::Unspecified, _) => return Err(malformed("a part has no known class")),
            (_, None) => return Err(malformed("a part is empty")),
            (_, Some(Content::Body(body))) => (false, body),
            (_, Some(Content::Digest(digest))) => (true, digest),
        };
        Self::checked(part.audience_class(), is_withheld, bytes)
    }

    /// Reads a sound `SealedPart` that is in the stored form.
    fn read(part: &'a [u8]) -> Option<Self> {
        let &[CLASS, class @ 1..=3, key @ (BODY | DIGEST), ..] = part else {
            return None;
        };
        let mut content = &part[2..];
        let bytes = wire::take(&mut content, key).filter(|_| content.is_empty())?;
        Self::checked(i32::from(class).try_into().ok()?, key == DIGEST, bytes).ok()
    }

    fn checked(class: AudienceClass, is_withheld: bool, bytes: &'a [u8]) -> Result<Self, Fault> {
        if is_withheld && class == AudienceClass::Public {
            return Err(Fault::PublicPartWithheld);
        }
        if is_withheld && bytes.len() != size_of::<Hash>() {
            return Err(malformed("a digest is not 32 bytes"));
        }
        Ok(Self {
            class,
            is_withheld,
            bytes,
        })
    }

    pub fn body(self) -> Option<&'a [u8]> {
        (!self.is_withheld).then_some(self.bytes)
    }

    pub fn digest(self) -> Hash {
        match self.bytes.try_into() {
            Ok(digest) if self.is_withheld => Hash(digest),
            _ => Hash::of(self.bytes),
        }
    }

    /// The length of its `SealedPart`.
    fn length(self) -> usize {
        2 + wire::size(self.bytes.len())
    }
}

fn malformed(why: &str) -> Fault {
    Fault::Malformed(why.to_owned())
}

/// A record's bytes: its fields in order, with minimal lengths and nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct Framed {
    bytes: Bytes,
    header: Range<usize>,
    parts: Vec<(AudienceClass, bool, Range<usize>)>,
}

impl Framed {
    /// Reads a record that is sound and in the stored form, which every one that longbox wrote is.
    pub fn read(bytes: &Bytes) -> Option<Self> {
        let mut rest = &bytes[..];
        // Each field that is wanted ends where the rest begins.
        let place = |field: &[u8], rest: &[u8]| {
            let end = bytes.len() - rest.len();
            end - field.len()..end
        };
        let header = place(wire::take(&mut rest, HEADER)?, rest);
        let mut parts = Vec::with_capacity(40);
        while !rest.is_empty() {
            let piece = Piece::read(wire::take(&mut rest, PART)?)?;
            parts.push((piece.class, piece.is_withheld, place(piece.bytes, rest)));
        }
        Some(Self {
            bytes: bytes.clone(),
            header,
            parts,
        })
    }

    /// Puts any other record in that form, or says what is wrong with it.
    pub fn of(record: &Record) -> Result<Self, Fault> {
        let pieces: Result<Vec<_>, _> = record.parts.iter().map(Piece::of).collect();
        Ok(Self::write(&record.header, &pieces?))
    }

    pub fn write(header: &[u8], pieces: &[Piece<'_>]) -> Self {
        let sizes = pieces.iter().map(|piece| wire::size(piece.length()));
        let mut bytes = Vec::with_capacity(wire::size(header.len()) + sizes.sum::<usize>());
        let put = |bytes: &mut Vec<u8>, key, field: &[u8]| {
            wire::put(bytes, key, field);
            bytes.len() - field.len()..bytes.len()
        };
        let header = put(&mut bytes, HEADER, header);
        let parts = pieces.iter().map(|piece| {
            wire::put_start(&mut bytes, PART, piece.length());
            bytes.extend([CLASS, piece.class as u8]);
            let key = if piece.is_withheld { DIGEST } else { BODY };
            let place = put(&mut bytes, key, piece.bytes);
            (piece.class, piece.is_withheld, place)
        });
        Self {
            parts: parts.collect(),
            bytes: bytes.into(),
            header,
        }
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    pub fn header(&self) -> &[u8] {
        &self.bytes[self.header.clone()]
    }

    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece<'_>> {
        self.parts.iter().map(|(class, is_withheld, place)| Piece {
            class: *class,
            is_withheld: *is_withheld,
            bytes: &self.bytes[place.clone()],
        })
    }

    pub fn hash(&self) -> Hash {
        let digests = self.pieces().map(|it| (it.class as u8, it.digest()));
        Hash::of_commit(self.header(), digests)
    }
}
