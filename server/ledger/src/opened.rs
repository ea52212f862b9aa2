//! A commit with its parts decoded, but for the words of its events, which stay in its bytes.
//!
//! Words are most of a commit. A fold has no use for them, and an audit only compares them.

use std::borrow::Cow;
use std::mem::take;

use longbox_proto::v1::part::Content;
use longbox_proto::v1::{AudienceClass, Event, Part};
use prost::Message;

use crate::{Fault, Sealed, wire};

/// The keys of a `Part`.
const SALT: u8 = wire::key(1);
const AUDIENCE: u8 = wire::key(2);
const EVENT: u8 = wire::key(4);

/// The numbers of an `Event`'s fields of words.
const KIND: u8 = 1;
const TEXT: u8 = 2;
const LABEL: u8 = 3;

/// A commit whose every part decodes.
#[derive(Debug)]
pub struct Opened<'a> {
    /// The commit.
    pub sealed: &'a Sealed,
    /// In order, withheld or not.
    pub parts: Vec<OpenPart<'a>>,
}

/// One part of an [`Opened`] commit.
#[derive(Debug, Default, PartialEq)]
pub struct OpenPart<'a> {
    /// How widely it may be seen.
    pub class: AudienceClass,
    /// If so, the rest is empty.
    pub is_withheld: bool,
    /// How many bytes of salt it has.
    pub salt_bytes: usize,
    /// The part with no salt, and its event with no `kind`, `text` or `label`.
    pub bare: Part,
    /// The event's `kind`.
    pub kind: Cow<'a, str>,
    /// Its `text`.
    pub text: Cow<'a, str>,
    /// Its `label`.
    pub label: Cow<'a, str>,
}

impl<'a> Opened<'a> {
    /// Accepts just the parts that [`Sealed::parts`] does, and finds the same faults.
    pub fn of(sealed: &'a Sealed) -> Result<Self, Fault> {
        let mut parts = Vec::new();
        // A part is large, so each is decoded where it will stay.
        parts.resize_with(sealed.part_count(), OpenPart::default);
        let mut scratch = Vec::with_capacity(512);
        for (part, piece) in parts.iter_mut().zip(sealed.pieces()) {
            (part.class, part.is_withheld) = (piece.class, piece.is_withheld);
            if let Some(body) = piece.body()
                && part.read_around_words(body, &mut scratch).is_none()
            {
                part.read_whole(body)?;
            }
        }
        Ok(Self { sealed, parts })
    }

    /// Each event that is not withheld, with its part.
    pub fn events(&self) -> impl Iterator<Item = (&OpenPart<'a>, &Event)> {
        (self.parts.iter()).filter_map(|part| Some((part, part.event()?)))
    }

    /// The same commit, with the same hash, and with each part that `keep` turns down reduced to
    /// its digest. Server-only parts are always reduced, and public ones never.
    pub fn withholding(&self, keep: impl Fn(&Part) -> bool) -> Cow<'a, Sealed> {
        self.sealed.keeping(|place| {
            let OpenPart { class, bare, .. } = &self.parts[place];
            match class {
                AudienceClass::Public => true,
                AudienceClass::Restricted => keep(bare),
                AudienceClass::ServerOnly | AudienceClass::Unspecified => false,
            }
        })
    }
}

impl<'a> OpenPart<'a> {
    /// Its event, without the words.
    pub fn event(&self) -> Option<&Event> {
        match &self.bare.content {
            Some(Content::Event(event)) => Some(event),
            _ => None,
        }
    }

    /// Reads a sound event whose fields are in prost's order, by decoding a copy that lacks the words.
    fn read_around_words(&mut self, mut body: &'a [u8], scratch: &mut Vec<u8>) -> Option<()> {
        self.salt_bytes = wire::take(&mut body, SALT).map_or(0, <[u8]>::len);
        let audience = wire::take(&mut body, AUDIENCE);
        let mut event = wire::take(&mut body, EVENT).filter(|_| body.is_empty())?;
        let mut words = |number| {
            let bytes = wire::take(&mut event, wire::key(number)).unwrap_or_default();
            str::from_utf8(bytes).ok().map(Cow::Borrowed)
        };
        (self.kind, self.text, self.label) = (words(KIND)?, words(TEXT)?, words(LABEL)?);
        // A field that came again would replace what has been read.
        if !wire::has_none_up_to(event, LABEL.into()) {
            return None;
        }
        scratch.clear();
        if let Some(audience) = audience {
            wire::put(scratch, AUDIENCE, audience);
        }
        wire::put(scratch, EVENT, event);
        self.bare.merge(&scratch[..]).ok()
    }

    fn read_whole(&mut self, body: &[u8]) -> Result<(), Fault> {
        self.bare = Part::decode(body)?;
        self.salt_bytes = take(&mut self.bare.salt).len();
        [self.kind, self.text, self.label] = match &mut self.bare.content {
            Some(Content::Event(event)) => {
                [&mut event.kind, &mut event.text, &mut event.label].map(|it| take(it).into())
            }
            _ => Default::default(),
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::{Audience, Die, Rolled};

    use super::*;
    use crate::SALT_BYTES;

    fn body() -> Vec<u8> {
        let rolled = Rolled {
            dice: vec![Die::default(); 2],
            total: 7,
            ..Rolled::default()
        };
        let event = Event {
            kind: "rolled".into(),
            text: "Zoë rolls = 7".into(),
            label: "luck".into(),
            characters: vec![1, 300],
            outcome: "7".into(),
            fact: Some(rolled.into()),
            ..Event::default()
        };
        let part = Part {
            salt: vec![9; SALT_BYTES],
            audience: Some(Audience::default()),
            content: Some(Content::Event(event)),
        };
        part.encode_to_vec()
    }

    /// The quick way may give up, but may not differ from prost.
    fn is_read_quickly(body: &[u8]) -> bool {
        let (mut quick, mut whole) = (OpenPart::default(), OpenPart::default());
        let is_read = quick.read_around_words(body, &mut Vec::new()).is_some();
        if is_read {
            assert_eq!((whole.read_whole(body), whole), (Ok(()), quick), "{body:?}");
        }
        is_read
    }

    #[test]
    fn a_part_is_read_as_prost_reads_it_whatever_one_byte_becomes() {
        let sound = body();
        assert!(is_read_quickly(&sound));
        for place in 0..sound.len() {
            is_read_quickly(&sound[..place]);
            for byte in 0..=u8::MAX {
                let mut changed = sound.clone();
                changed[place] = byte;
                is_read_quickly(&changed);
            }
        }
    }

    #[test]
    fn words_cannot_be_shown_and_then_replaced() {
        let (mut event, mut body) = (Vec::new(), Vec::new());
        wire::put(&mut event, wire::key(TEXT), b"shown");
        wire::put(&mut event, wire::key(TEXT), b"");
        wire::put(&mut body, EVENT, &event);
        assert!(!is_read_quickly(&body));
    }
}
