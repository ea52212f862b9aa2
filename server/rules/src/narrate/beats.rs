//! What events mean to the story, for a recap.
//!
//! Beats are worked out from the facts when they are asked for, and never stored. So a campaign from any
//! release has them, and a game can tell its stories better without changing a log.

use longbox_proto::v1::{Beat, BeatKind, Event, Role};

use crate::{GameState, Told, Viewer};

/// A game's [`beat`](crate::Game::beat).
pub type Reader = fn(InCommand) -> Option<Beat>;

/// The most events that are searched on either side of one, so that a large commit is read in linear time.
const REACH: usize = 256;

/// An event, among the others of its commit.
///
/// Its beat goes to all who see it or a glimpse of it, so that must say no more than the widest glimpse.
/// Only `by` is safe to take from a secret: it is cleared for a reader who is told nothing of them.
#[derive(Clone, Copy)]
pub struct InCommand<'a> {
    /// The event in full.
    pub event: &'a Event,
    before: &'a [Told],
    after: &'a [Told],
}

impl<'a> InCommand<'a> {
    /// The events before it, nearest first.
    pub fn earlier(self) -> impl Iterator<Item = &'a Event> {
        let near = self.before.iter().rev().take(REACH);
        near.map(|told| &told.event).filter(|event| !event.glimpse)
    }

    /// The events after it, up to the next headline.
    pub fn working(self) -> impl Iterator<Item = &'a Event> {
        let near = self.after.iter().take(REACH).map(|told| &told.event);
        near.take_while(|event| event.role() != Role::Headline)
    }

    /// The last outcome in its [`working`](Self::working), such as `success`; empty if there is none.
    pub fn outcome(self) -> &'a str {
        let settled = self.working().filter(|event| !event.outcome.is_empty());
        settled.last().map_or("", |event| &event.outcome)
    }
}

/// The fact in an event, if it is one of a game's own.
pub fn fact<G: GameState>(event: &Event) -> Option<&G::Event> {
    G::event(event.fact.as_ref()?)
}

/// A beat about a character, or about nobody for 0.
pub fn of(kind: BeatKind, character: u32, text: impl Into<String>) -> Beat {
    Beat {
        kind: kind.into(),
        character,
        text: text.into(),
        ..Beat::default()
    }
}

/// The start of a round.
pub fn round(amount: u32) -> Beat {
    Beat {
        amount,
        ..of(BeatKind::Round, 0, "")
    }
}

/// An attack `by` someone on the event's other characters.
pub fn attack(by: u32) -> Beat {
    Beat {
        by,
        ..of(BeatKind::Attack, 0, "")
    }
}

/// Like [`Viewer::sift`], with each event's beat.
pub fn sift(told: &[Told], viewer: &Viewer, read: Reader) -> Vec<Event> {
    let (mut sent, mut start) = (Vec::new(), 0);
    for line in told.chunk_by(|_, next| next.event.glimpse) {
        let (before, after) = (&told[..start], &told[start + line.len()..]);
        start += line.len();
        for mut seen in viewer.sift(line) {
            let event = &line[0].event;
            seen.beat = read(InCommand {
                event,
                before,
                after,
            })
            .map(Box::new);
            sent.push(seen);
        }
    }
    let mentioned = sent
        .iter()
        .flat_map(|event| event.characters.iter().copied());
    let mentioned = std::collections::BTreeSet::from_iter(mentioned);
    for beat in sent.iter_mut().filter_map(|event| event.beat.as_mut()) {
        if !mentioned.contains(&beat.by) {
            beat.by = 0;
        }
    }
    sent
}
