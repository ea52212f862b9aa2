//! A commit with its parts decoded, but for the words of its events, which stay in its bytes.
//!
//! Words are most of a commit. A fold has no use for them, and an audit only compares them.

use std::borrow::Cow;
use std::mem::take;

use longbox_proto::v1::part::Content;
use longbox_proto::v1::{Audience, AudienceClass, Event, Given, Part};
use prost::Message;

use crate::record::Piece;
use crate::{Fault, Sealed, wire};

/// The keys of a `Part`.
const SALT: u8 = wire::key(1);
const AUDIENCE: u8 = wire::key(2);
const EVENT: u8 = wire::key(4);

/// The numbers of an `Event`'s fields of words.
const KIND: u8 = 1;
const TEXT: u8 = 2;
const LABEL: u8 = 3;

/// prost refuses messages nested 100 deep, counting from wherever it starts. These few bytes cannot
/// come near that, so they decode the same alone as within their part.
const SHALLOW_BYTES: usize = 190;

/// A commit whose every part decodes.
#[derive(Debug)]
pub struct Opened<'a> {
    /// The commit.
    pub sealed: &'a Sealed,
    /// In order, withheld or not.
    pub parts: Vec<OpenPart<'a>>,
    /// One for each part, and empty unless that holds an event.
    events: Vec<Event>,
}

/// A part that has not been decoded.
#[derive(Clone, Copy)]
pub struct ClosedPart<'a>(pub(crate) Piece<'a>);

/// A part that decodes, less its event's other fields.
#[derive(Debug, Default, PartialEq)]
pub struct OpenPart<'a> {
    /// How widely it may be seen.
    pub class: AudienceClass,
    /// By whom, if it is restricted.
    pub audience: Option<Audience>,
    /// How many bytes of salt it has.
    pub salt_bytes: usize,
    /// What it holds.
    pub holds: Holds,
    /// Its event's `kind`.
    pub kind: Cow<'a, str>,
    /// Its event's `text`.
    pub text: Cow<'a, str>,
    /// Its event's `label`.
    pub label: Cow<'a, str>,
}

/// What a part holds.
#[derive(Debug, Default, PartialEq)]
pub enum Holds {
    /// Only a digest, since it is withheld.
    #[default]
    Digest,
    /// The commit's command.
    Command(Box<Given>),
    /// An event.
    Event,
    /// Nothing that this build knows.
    Nothing,
}

impl<'a> Opened<'a> {
    /// Opens every part.
    pub fn of(sealed: &'a Sealed) -> Result<Self, Fault> {
        // Most commits then take a block of the same size, which the allocator has to hand.
        let mut events = Vec::with_capacity(sealed.part_count().max(48));
        events.resize_with(sealed.part_count(), Event::default);
        let mut parts = Vec::with_capacity(events.capacity());
        for (part, event) in sealed.closed_parts().zip(&mut events) {
            parts.push(part.open(event)?);
        }
        Ok(Self {
            sealed,
            parts,
            events,
        })
    }

    /// Each part, with any event that it holds, which has no words.
    pub fn contents(&self) -> impl Iterator<Item = (&OpenPart<'a>, Option<&Event>)> {
        let both = self.parts.iter().zip(&self.events);
        both.map(|(part, event)| (part, matches!(part.holds, Holds::Event).then_some(event)))
    }

    /// Only those that hold an event.
    pub fn events(&self) -> impl Iterator<Item = (&OpenPart<'a>, &Event)> {
        (self.contents()).filter_map(|(part, event)| Some((part, event?)))
    }

    /// The same commit, with the same hash, and with each part whose audience `keep` turns down reduced
    /// to its digest. Server-only parts are always reduced, and public ones never.
    pub fn withholding(&self, keep: impl Fn(&Option<Audience>) -> bool) -> Cow<'a, Sealed> {
        self.sealed.keeping(|place| match self.parts[place].class {
            AudienceClass::Public => true,
            AudienceClass::Restricted => keep(&self.parts[place].audience),
            AudienceClass::ServerOnly | AudienceClass::Unspecified => false,
        })
    }
}

impl Sealed {
    /// Each part, for a reader who has a place of its own for their events.
    pub fn closed_parts(&self) -> impl Iterator<Item = ClosedPart<'_>> {
        self.pieces().map(ClosedPart)
    }
}

impl OpenPart<'_> {
    /// Whether only its class is known.
    pub fn is_withheld(&self) -> bool {
        matches!(self.holds, Holds::Digest)
    }
}

impl<'a> ClosedPart<'a> {
    /// Accepts just what [`Sealed::parts`] does, and finds the same faults. An event is decoded into
    /// `event`, which must be empty, with no `kind`, `text` or `label`: it is too large to move about.
    pub fn open(self, event: &mut Event) -> Result<OpenPart<'a>, Fault> {
        let Self(piece) = self;
        let mut part = OpenPart {
            class: piece.class,
            ..OpenPart::default()
        };
        if let Some(body) = piece.body()
            && read_around_words(body, &mut part, event).is_none()
        {
            read_whole(body, &mut part, event)?;
        }
        Ok(part)
    }
}

/// Reads a sound event whose fields are in prost's order.
fn read_around_words<'a>(
    mut body: &'a [u8],
    part: &mut OpenPart<'a>,
    event: &mut Event,
) -> Option<()> {
    part.salt_bytes = wire::take(&mut body, SALT).map_or(0, <[u8]>::len);
    let audience = wire::take(&mut body, AUDIENCE);
    let mut rest = wire::take(&mut body, EVENT).filter(|_| body.is_empty())?;
    let mut words = |number| match wire::take(&mut rest, wire::key(number)) {
        Some(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
        None => Some(Cow::Borrowed("")),
    };
    (part.kind, part.text, part.label) = (words(KIND)?, words(TEXT)?, words(LABEL)?);
    let longest = rest.len().max(audience.map_or(0, <[u8]>::len));
    // A field of words that came again would replace what has been read.
    if longest > SHALLOW_BYTES || !wire::has_none_up_to(rest, LABEL.into()) {
        return None;
    }
    if let Some(audience) = audience {
        part.audience
            .insert(Audience::default())
            .merge(audience)
            .ok()?;
    }
    part.holds = Holds::Event;
    event.merge(rest).ok()
}

fn read_whole(body: &[u8], part: &mut OpenPart<'_>, event: &mut Event) -> Result<(), Fault> {
    let whole = Part::decode(body)?;
    (part.salt_bytes, part.audience) = (whole.salt.len(), whole.audience);
    event.clear();
    part.holds = match whole.content {
        Some(Content::Given(given)) => Holds::Command(Box::new(given)),
        Some(Content::Event(found)) => {
            *event = found;
            Holds::Event
        }
        None => Holds::Nothing,
    };
    [part.kind, part.text, part.label] =
        [&mut event.kind, &mut event.text, &mut event.label].map(|words| take(words).into());
    Ok(())
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::{Die, Rolled};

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
        let [mut quick, mut whole]: [(OpenPart<'_>, Event); 2] = Default::default();
        let is_read = read_around_words(body, &mut quick.0, &mut quick.1).is_some();
        if is_read {
            assert_eq!(read_whole(body, &mut whole.0, &mut whole.1), Ok(()));
            assert_eq!(quick, whole, "{body:?}");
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

    #[test]
    fn nesting_is_limited_as_in_a_whole_part() {
        let (start, end) = (1 << 3 | 3, 1 << 3 | 4);
        for depth in 80..110 {
            let groups = [vec![start; depth], vec![end; depth]].concat();
            let (mut event, mut body) = (Vec::new(), Vec::new());
            // Groups within the unknown group 2047, within `beat`, whose key is EA 05.
            let beat = [&[0xFB, 0x7F][..], &groups, &[0xFC, 0x7F]].concat();
            event.push(0xEA);
            wire::put(&mut event, 0x05, &beat);
            wire::put(&mut body, EVENT, &event);
            assert_eq!(is_read_quickly(&body), event.len() <= SHALLOW_BYTES);
        }
    }
}
