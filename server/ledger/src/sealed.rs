//! One commit, as its exact bytes.

use std::borrow::Cow;

use bytes::Bytes;
use longbox_proto::v1::{AudienceClass, Event, Header, Part, Record, part};
use prost::Message;
use serde::{Deserialize, Serialize};

use crate::record::{Framed, Piece};
use crate::{FORMAT, Fault, Hash};

/// The length of the salt in a part that is not public.
pub const SALT_BYTES: usize = 16;

/// The end of a chain. The default is the empty chain, before revision 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The last revision.
    pub revision: u64,
    /// Its hash.
    pub hash: Hash,
}

impl Link {
    fn as_previous_hash(&self) -> &[u8] {
        if self.revision == 0 {
            &[]
        } else {
            &self.hash.0
        }
    }

    /// Checks that the commit with this header comes next.
    pub fn leads_to(&self, header: &Header) -> Result<(), Fault> {
        let (expected, found) = (self.revision + 1, header.revision);
        if found != expected {
            return Err(Fault::OutOfOrder { expected, found });
        }
        if header.previous_hash != self.as_previous_hash() {
            return Err(Fault::ChainBroken);
        }
        Ok(())
    }
}

/// A commit whose framing is sound. Its parts are decoded only when asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Sealed {
    record: Framed,
    header: Header,
    hash: Hash,
}

impl Sealed {
    /// Seals the commit that comes after `previous`, filling in the header's format and place in
    /// the chain. Each part that is not public gets the salt for its index.
    pub fn seal<'a>(
        previous: Link,
        mut header: Header,
        parts: impl IntoIterator<Item = (AudienceClass, &'a mut Part)>,
        salt: impl Fn(usize) -> [u8; SALT_BYTES],
    ) -> Self {
        header.format = FORMAT;
        header.revision = previous.revision + 1;
        header.previous_hash = previous.as_previous_hash().to_vec();
        let (mut bodies, mut places) = (Vec::with_capacity(4096), Vec::new());
        for (class, part) in parts {
            if class != AudienceClass::Public {
                part.salt = salt(places.len()).to_vec();
            }
            let start = bodies.len();
            part.encode(&mut bodies).expect("a Vec always has room");
            places.push((class, start..bodies.len()));
        }
        let pieces = places.into_iter().map(|(class, place)| Piece {
            class,
            is_withheld: false,
            bytes: &bodies[place],
        });
        let record = Framed::write(&header.encode_to_vec(), &Vec::from_iter(pieces));
        Self::new(record, header)
    }

    /// Reads a stored commit: checks its framing, and works out its hash.
    pub fn decode(bytes: Bytes) -> Result<Self, Fault> {
        if let Some(record) = Framed::read(&bytes) {
            let header = known_header(record.header())?;
            return Ok(Self::new(record, header));
        }
        let record = Record::decode(bytes)?;
        let header = known_header(&record.header)?;
        Ok(Self::new(Framed::of(&record)?, header))
    }

    /// Reads only the header of a stored commit, which is much quicker.
    pub fn decode_header(bytes: Bytes) -> Result<Header, Fault> {
        /// A [`Record`] whose parts are passed over.
        #[derive(Message)]
        struct Headed {
            #[prost(bytes = "bytes", tag = "1")]
            header: Bytes,
        }
        known_header(&Headed::decode(bytes)?.header)
    }

    fn new(record: Framed, header: Header) -> Self {
        Self {
            hash: record.hash(),
            record,
            header,
        }
    }

    /// The bytes to store. It has them already, so this copies nothing.
    pub fn encode(&self) -> Bytes {
        self.record.bytes().clone()
    }

    /// What everyone may know about it.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How many bytes it is stored in.
    pub fn size(&self) -> usize {
        self.record.bytes().len()
    }

    /// How many parts it has, withheld or not.
    pub fn part_count(&self) -> usize {
        self.pieces().len()
    }

    /// The end of the chain that it completes.
    pub fn link(&self) -> Link {
        Link {
            revision: self.header.revision,
            hash: self.hash,
        }
    }

    pub(crate) fn pieces(&self) -> impl ExactSizeIterator<Item = Piece<'_>> {
        self.record.pieces()
    }

    /// The same commit, with the same hash, and with only the parts at these places left whole.
    pub(crate) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Cow<'_, Self> {
        let places = || self.pieces().enumerate();
        let goes = |(place, piece): (usize, Piece<'_>)| !piece.is_withheld && !is_kept(place);
        if !places().any(goes) {
            return Cow::Borrowed(self);
        }
        let digests = Vec::from_iter(places().map(|it| goes(it).then(|| it.1.digest())));
        let pieces = (self.pieces().zip(&digests)).map(|(piece, digest)| match digest {
            Some(Hash(bytes)) => Piece {
                is_withheld: true,
                bytes,
                ..piece
            },
            None => piece,
        });
        Cow::Owned(Self {
            record: Framed::write(self.record.header(), &Vec::from_iter(pieces)),
            header: self.header.clone(),
            hash: self.hash,
        })
    }

    /// The class of each part that is withheld.
    pub fn withheld(&self) -> impl Iterator<Item = AudienceClass> {
        let withheld = self.pieces().filter(|piece| piece.is_withheld);
        withheld.map(|piece| piece.class)
    }

    /// The exact bytes of each restricted part that is not withheld.
    pub fn restricted_bodies(&self) -> impl Iterator<Item = &[u8]> {
        let restricted = (self.pieces()).filter(|piece| piece.class == AudienceClass::Restricted);
        restricted.filter_map(Piece::body)
    }

    /// Whether one of its parts has this digest.
    pub(crate) fn has_part(&self, wanted: Hash) -> bool {
        self.pieces().any(|piece| piece.digest() == wanted)
    }

    /// Each event that is not withheld, with its class.
    pub fn events(&self) -> Result<Vec<(AudienceClass, Event)>, Fault> {
        let mut events = Vec::new();
        for part in self.parts() {
            if let (
                class,
                Some(Part {
                    content: Some(part::Content::Event(event)),
                    ..
                }),
            ) = part?
            {
                events.push((class, event));
            }
        }
        Ok(events)
    }

    /// Each part's class, and the part unless it is withheld.
    pub fn parts(&self) -> impl Iterator<Item = Result<(AudienceClass, Option<Part>), Fault>> {
        (self.pieces()).map(|it| Ok((it.class, it.body().map(Part::decode).transpose()?)))
    }
}

/// A commit that has been checked and hashed, and is put by as its bytes. Unlike a [`Sealed`] it owns
/// no small blocks of memory, which are slow to pass from one core to another.
#[derive(Debug)]
pub struct Hashed {
    bytes: Bytes,
    hash: Hash,
    /// What its header says that it takes back.
    pub undoes: Vec<u64>,
}

impl Hashed {
    /// Puts a commit by.
    pub fn of(sealed: &Sealed) -> Self {
        Self {
            bytes: sealed.encode(),
            hash: sealed.hash,
            undoes: sealed.header.undoes.clone(),
        }
    }

    /// How many bytes it is stored in.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The commit again, with no need to hash it.
    pub fn sealed(&self) -> Result<Sealed, Fault> {
        let unframed = || Fault::Malformed("a part has no known class".to_owned());
        let record = Framed::read(&self.bytes).ok_or_else(unframed)?;
        Ok(Sealed {
            header: known_header(record.header())?,
            hash: self.hash,
            record,
        })
    }
}

fn known_header(bytes: &[u8]) -> Result<Header, Fault> {
    let header = Header::decode(bytes)?;
    match header.format {
        0 => Err(Fault::Malformed("it has no header".to_owned())),
        1..=FORMAT => Ok(header),
        newer => Err(Fault::NewerFormat(newer)),
    }
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::sealed_part::Content;

    use super::*;
    use crate::Opened;

    fn sealed_after(previous: Link, salt: u8) -> Sealed {
        let (mut open, mut secret) = (Part::default(), Part::default());
        let parts = [
            (AudienceClass::Public, &mut open),
            (AudienceClass::Restricted, &mut secret),
        ];
        Sealed::seal(previous, Header::default(), parts, |_| [salt; SALT_BYTES])
    }

    #[test]
    fn the_hash_is_the_documented_one() {
        // The header is format 1 (08 01) and revision 1 (18 01); the secret part is its salt alone.
        let secret = [&[0x0a, 16][..], &[7; 16]].concat();
        let preimage = [
            &b"longbox commit\n"[..],
            &Hash::of(&[0x08, 1, 0x18, 1]).0,
            &[1],
            &Hash::of(&[]).0,
            &[2],
            &Hash::of(&secret).0,
        ];
        assert_eq!(
            sealed_after(Link::default(), 7).link().hash,
            Hash::of(&preimage.concat())
        );
    }

    #[test]
    fn a_commit_reads_back_as_it_was_sealed() {
        let sealed = sealed_after(Link::default(), 7);
        assert_eq!(Sealed::decode(sealed.encode()), Ok(sealed));
    }

    #[test]
    fn a_record_is_framed_as_prost_frames_it_whatever_one_byte_becomes() {
        let whole = sealed_after(Link::default(), 7);
        for sound in [whole.encode(), whole.keeping(|place| place == 0).encode()] {
            assert!(Framed::read(&sound).is_some());
            for (place, byte) in (0..sound.len()).flat_map(|at| (0..=255).map(move |it| (at, it))) {
                let mut changed = sound.to_vec();
                changed[place] = byte;
                let changed = Bytes::from(changed);
                if let Some(framed) = Framed::read(&changed) {
                    let record = Record::decode(changed.clone()).unwrap();
                    assert_eq!(record.encode_to_vec(), changed);
                    assert_eq!(Framed::of(&record), Ok(framed));
                }
            }
        }
    }

    #[test]
    fn bytes_around_the_parts_are_dropped() {
        let sealed = sealed_after(Link::default(), 7);
        // Field 15, the number 1.
        let padded = [&sealed.encode()[..], &[0x78, 1]].concat();
        assert_eq!(Sealed::decode(padded.into()), Ok(sealed));
    }

    #[test]
    fn only_the_next_commit_of_the_same_chain_follows() {
        let (first, rival) = (
            sealed_after(Link::default(), 1),
            sealed_after(Link::default(), 2),
        );
        let second = sealed_after(first.link(), 3);
        assert_eq!(first.link().leads_to(second.header()), Ok(()));
        assert_eq!(
            rival.link().leads_to(second.header()),
            Err(Fault::ChainBroken)
        );
        let out_of_order = Fault::OutOfOrder {
            expected: 1,
            found: 2,
        };
        assert_eq!(Link::default().leads_to(second.header()), Err(out_of_order));
    }

    #[test]
    fn withholding_a_part_keeps_the_hash() {
        let whole = sealed_after(Link::default(), 7);
        let reduced = Opened::of(&whole).unwrap().withholding(|_| false);
        let reduced = Sealed::decode(reduced.encode()).unwrap();
        assert_eq!(reduced.link(), whole.link());
        assert_eq!(
            Vec::from_iter(reduced.withheld()),
            [AudienceClass::Restricted]
        );
    }

    #[test]
    fn a_newer_format_is_refused() {
        let header = Header {
            format: FORMAT + 1,
            ..Header::default()
        };
        let record = Record {
            header: header.encode_to_vec().into(),
            parts: Vec::new(),
        };
        assert_eq!(
            Sealed::decode(record.encode_to_vec().into()),
            Err(Fault::NewerFormat(FORMAT + 1))
        );
    }

    #[test]
    fn a_public_part_cannot_be_withheld() {
        let mut record = Record::decode(sealed_after(Link::default(), 7).encode()).unwrap();
        record.parts[0].content = Some(Content::Digest(Hash::of(&[]).0.to_vec().into()));
        assert_eq!(
            Sealed::decode(record.encode_to_vec().into()),
            Err(Fault::PublicPartWithheld)
        );
    }
}
