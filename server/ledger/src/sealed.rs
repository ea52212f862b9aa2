//! One commit, as its exact bytes.

use bytes::Bytes;
use longbox_proto::v1::sealed_part::Content;
use longbox_proto::v1::{AudienceClass, Event, Header, Part, Record, SealedPart, part};
use prost::Message;
use serde::{Deserialize, Serialize};

use crate::Hash;

/// The record format that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// The length of the salt in a part that is not public.
pub const SALT_BYTES: usize = 16;

/// What is wrong with a commit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The bytes are not a commit.
    #[error("its bytes do not decode: {0}")]
    Malformed(String),
    /// A newer longbox wrote it.
    #[error("it is in format {0}, and this longbox reads only up to format {FORMAT}")]
    NewerFormat(u32),
    /// A public part was replaced by its digest.
    #[error("a public part is missing")]
    PublicPartWithheld,
    /// It is not the next revision.
    #[error("it is revision {found}, where revision {expected} belongs")]
    OutOfOrder {
        /// The revision that should come next.
        expected: u64,
        /// The one that did.
        found: u64,
    },
    /// It names another commit as the one before it.
    #[error("it does not follow from the commit before it")]
    ChainBroken,
}

impl From<prost::DecodeError> for Fault {
    fn from(error: prost::DecodeError) -> Self {
        Self::Malformed(error.to_string())
    }
}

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
    record: Record,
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
        let mut record = Record {
            header: header.encode_to_vec().into(),
            parts: Vec::new(),
        };
        let mut digests = Vec::new();
        for (class, part) in parts {
            if class != AudienceClass::Public {
                part.salt = salt(digests.len()).to_vec();
            }
            let body = part.encode_to_vec();
            digests.push((class as u8, Hash::of(&body)));
            let content = Some(Content::Body(body.into()));
            record.parts.push(SealedPart {
                audience_class: class.into(),
                content,
            });
        }
        let hash = Hash::of_commit(&record.header, digests.into_iter());
        Self {
            record,
            header,
            hash,
        }
    }

    /// Reads a stored commit.
    pub fn decode(bytes: Bytes) -> Result<Self, Fault> {
        Self::from_record(Record::decode(bytes)?)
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

    /// Checks a record's framing, and works out its hash.
    fn from_record(record: Record) -> Result<Self, Fault> {
        let header = known_header(&record.header)?;
        let digests = record
            .parts
            .iter()
            .map(digest)
            .collect::<Result<Vec<_>, _>>()?;
        let hash = Hash::of_commit(&record.header, digests.into_iter());
        Ok(Self {
            record,
            header,
            hash,
        })
    }

    /// The bytes to store.
    pub fn encode(&self) -> Bytes {
        self.record.encode_to_vec().into()
    }

    /// What everyone may know about it.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How many bytes it is stored in.
    pub fn size(&self) -> usize {
        self.record.encoded_len()
    }

    /// How many parts it has, withheld or not.
    pub fn part_count(&self) -> usize {
        self.record.parts.len()
    }

    /// The end of the chain that it completes.
    pub fn link(&self) -> Link {
        Link {
            revision: self.header.revision,
            hash: self.hash,
        }
    }

    /// The same commit, with the same hash, and with each part that `keep` turns down reduced to
    /// its digest. Server-only parts are always reduced, and public ones never.
    pub fn withholding(mut self, keep: impl Fn(Part) -> bool) -> Result<Self, Fault> {
        for sealed in &mut self.record.parts {
            let Some(Content::Body(body)) = &sealed.content else {
                continue;
            };
            let kept = match sealed.audience_class() {
                AudienceClass::Public => true,
                AudienceClass::Restricted => keep(Part::decode(&body[..])?),
                AudienceClass::ServerOnly | AudienceClass::Unspecified => false,
            };
            if !kept {
                sealed.content = Some(Content::Digest(Hash::of(body).0.to_vec().into()));
            }
        }
        Ok(self)
    }

    /// The class of each part that is withheld.
    pub fn withheld(&self) -> impl Iterator<Item = AudienceClass> {
        let withheld = self
            .record
            .parts
            .iter()
            .filter(|part| matches!(part.content, Some(Content::Digest(_))));
        withheld.map(SealedPart::audience_class)
    }

    /// The exact bytes of each restricted part that is not withheld.
    pub fn restricted_bodies(&self) -> impl Iterator<Item = &[u8]> {
        self.record
            .parts
            .iter()
            .filter_map(|part| match &part.content {
                Some(Content::Body(body)) if part.audience_class() == AudienceClass::Restricted => {
                    Some(&body[..])
                }
                _ => None,
            })
    }

    /// Whether one of its parts has this digest.
    pub(crate) fn has_part(&self, wanted: Hash) -> bool {
        self.record
            .parts
            .iter()
            .any(|part| digest(part).is_ok_and(|(_, found)| found == wanted))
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
        self.record
            .parts
            .iter()
            .map(|sealed| match &sealed.content {
                Some(Content::Body(body)) => {
                    Ok((sealed.audience_class(), Some(Part::decode(&body[..])?)))
                }
                _ => Ok((sealed.audience_class(), None)),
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

fn digest(part: &SealedPart) -> Result<(u8, Hash), Fault> {
    let malformed = |why: &str| Fault::Malformed(why.to_owned());
    let class = part.audience_class();
    let digest = match (class, &part.content) {
        (AudienceClass::Unspecified, _) => return Err(malformed("a part has no known class")),
        (_, None) => return Err(malformed("a part is empty")),
        (_, Some(Content::Body(body))) => Hash::of(body),
        (AudienceClass::Public, Some(Content::Digest(_))) => return Err(Fault::PublicPartWithheld),
        (_, Some(Content::Digest(digest))) => Hash(
            digest[..]
                .try_into()
                .map_err(|_| malformed("a digest is not 32 bytes"))?,
        ),
    };
    Ok((class as u8, digest))
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let reduced =
            Sealed::decode(whole.clone().withholding(|_| false).unwrap().encode()).unwrap();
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
            Sealed::from_record(record),
            Err(Fault::NewerFormat(FORMAT + 1))
        );
    }

    #[test]
    fn a_public_part_cannot_be_withheld() {
        let mut record = sealed_after(Link::default(), 7).record;
        record.parts[0].content = Some(Content::Digest(Hash::of(&[]).0.to_vec().into()));
        assert_eq!(Sealed::from_record(record), Err(Fault::PublicPartWithheld));
    }
}
