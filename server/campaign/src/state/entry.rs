//! One commit, opened up.

use std::sync::Arc;

use bytes::Bytes;
use longbox_ledger::{Fault, Holds, Link, SALT_BYTES, Sealed};
use longbox_proto::EncodedSubmitResponse;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::part::Content;
use longbox_proto::v1::{Commit, Event, Given, Header, Part, event::Fact};
use longbox_rules::{Readers, Refusal, Told, Viewer};
use prost::Message;

use crate::state::State;
use crate::state::seen::{Audiences, Seen, Sight};
use crate::{Outside, faults};

/// The number of the field `Commit.events`.
const COMMIT_EVENTS: u32 = 9;

/// A commit with every part decoded, secrets and all. Only what a viewer may see of it leaves the
/// server.
#[derive(Debug)]
pub(crate) struct Entry {
    pub header: Header,
    pub link: Link,
    /// Its size as stored.
    pub bytes: usize,
    pub given: Given,
    given_readers: Readers,
    pub told: Vec<Told>,
    audiences: Audiences,
}

/// What becomes of each event's `kind`, `text` and `label` when a commit is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Words {
    Copied,
    /// For a fold, which never reads them.
    LeftOut,
}

impl Entry {
    /// Seals a decided command as the commit after `previous`, and gives the bytes to store.
    pub fn seal(
        previous: Link,
        header: Header,
        given: Given,
        told: Vec<Told>,
        outside: &dyn Outside,
    ) -> (Self, Bytes) {
        let command = (Readers::seat(header.seat), Content::Given(given));
        let events = told
            .into_iter()
            .map(|told| (told.readers, Content::Event(told.event)));
        let mut parts: Vec<_> = (std::iter::once(command).chain(events))
            .map(|(readers, content)| {
                let (class, audience) = readers.to_stored();
                (
                    class,
                    Part {
                        salt: Vec::new(),
                        audience,
                        content: Some(content),
                    },
                )
            })
            .collect();
        // Drawn together, since each draw is a system call.
        let mut salts = vec![[0; SALT_BYTES]; parts.len()];
        outside.fill(salts.as_flattened_mut());
        let to_seal = parts.iter_mut().map(|(class, part)| (*class, part));
        let sealed = Sealed::seal(previous, header, to_seal, |index| salts[index]);
        let mut entry = Self::without_parts(&sealed, Vec::with_capacity(parts.len()));
        for (class, part) in parts {
            entry.add(Readers::from_stored(class, part.audience), part.content);
        }
        (entry, sealed.encode())
    }

    /// Opens the stored commit at `revision`.
    pub fn decode(revision: u64, bytes: Bytes) -> Result<Self, Refusal> {
        let opened = Sealed::decode(bytes).and_then(|sealed| Self::open(&sealed));
        opened.map_err(|fault| faults::stored(revision, &fault))
    }

    pub fn open(sealed: &Sealed) -> Result<Self, Fault> {
        Self::open_over(sealed, Vec::new(), Words::Copied)
    }

    /// Opens a commit over the events of one that is done with, which saves making room for its own.
    pub fn open_over(sealed: &Sealed, mut spare: Vec<Told>, words: Words) -> Result<Self, Fault> {
        spare.resize_with(sealed.part_count(), || Told {
            readers: Readers::Server,
            event: Event::default(),
        });
        let (mut entry, mut count) = (Self::without_parts(sealed, spare), 0);
        for part in sealed.closed_parts() {
            let told = &mut entry.told[count];
            told.event.clear();
            let part = part.open(&mut told.event)?;
            if words == Words::Copied {
                told.event.kind.push_str(&part.kind);
                told.event.text.push_str(&part.text);
                told.event.label.push_str(&part.label);
            }
            let readers = Readers::from_stored(part.class, part.audience);
            match part.holds {
                Holds::Event => (told.readers, count) = (readers, count + 1),
                Holds::Command(given) => (entry.given, entry.given_readers) = (*given, readers),
                Holds::Digest | Holds::Nothing => {}
            }
        }
        entry.told.truncate(count);
        Ok(entry)
    }

    fn without_parts(sealed: &Sealed, told: Vec<Told>) -> Self {
        Self {
            header: sealed.header().clone(),
            link: sealed.link(),
            bytes: sealed.size(),
            given: Given::default(),
            given_readers: Readers::Server,
            told,
            audiences: Audiences::default(),
        }
    }

    fn add(&mut self, readers: Readers, content: Option<Content>) {
        match content {
            Some(Content::Given(given)) => (self.given, self.given_readers) = (given, readers),
            Some(Content::Event(event)) => self.told.push(Told { readers, event }),
            None => {}
        }
    }

    pub fn revision(&self) -> u64 {
        self.link.revision
    }

    pub fn action(&self) -> Option<&Action> {
        self.given.command.as_ref()?.action.as_ref()
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.told.iter().filter_map(|told| told.event.fact.as_ref())
    }

    /// The commit, holding only what `viewer` may see.
    pub fn seen_by(&self, viewer: &Viewer, now: &State) -> Commit {
        Commit {
            events: viewer.sift(&self.told),
            ..self.without_events(viewer, now)
        }
    }

    /// The reply to its author: what [`seen_by`](Self::seen_by) gives, encoded with no copy of its events.
    pub fn reply_to(&self, viewer: &Viewer, now: &State) -> EncodedSubmitResponse {
        let (mut commit, mut outcome) = (Vec::with_capacity(self.bytes), "");
        self.without_events(viewer, now).encode_raw(&mut commit);
        for event in viewer.sifting(&self.told) {
            prost::encoding::message::encode(COMMIT_EVENTS, event, &mut commit);
            // As in `transcript::outcome`, which would need a copy of the events.
            if !event.outcome.is_empty() {
                outcome = &event.outcome;
            }
        }
        EncodedSubmitResponse {
            commit: Some(commit.into()),
            outcome: outcome.to_owned(),
            ..EncodedSubmitResponse::default()
        }
    }

    fn without_events(&self, viewer: &Viewer, now: &State) -> Commit {
        let given = if viewer.may_see(&self.given_readers) {
            self.given.clone()
        } else {
            Given::default()
        };
        Commit {
            revision: self.revision(),
            hash: self.link.hash.to_string(),
            time: self.header.time,
            seat: self.header.seat,
            author: self.header.author.clone(),
            request_id: self.header.request_id.clone(),
            command: given.command,
            line: given.line,
            events: Vec::new(),
            undone_by: self.undone_by(now),
            bridge: self.header.bridge,
        }
    }

    /// Like [`seen_by`](Self::seen_by), and shared with all who may see the same parts.
    pub fn shared_with(&self, viewer: &Viewer, now: &State) -> Arc<Seen> {
        let readers = self.told.iter().map(|told| &told.readers);
        let readers = readers.chain([&self.given_readers]);
        let sight = Sight {
            parts: readers.map(|readers| viewer.may_see(readers)).collect(),
            undone_by: self.undone_by(now),
        };
        (self.audiences).get_or_make(sight, || self.seen_by(viewer, now))
    }

    fn undone_by(&self, now: &State) -> u64 {
        (now.lasting.undone.get(&self.revision())).map_or(0, |&undo| undo)
    }
}
