//! How an event is put into words, and for whom.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{CharacterAppeared, Event, Role};
use prost::Message;

use crate::{Cast, Character, CharacterId, PromptId, Readers, Secrecy, Viewer};

/// The words that go with a fact.
///
/// Each constructor takes every character that the fact or its text mentions: that is how events
/// are found by character, and how hidden characters stay hidden. A fact is open unless
/// [`seen_by`](Self::seen_by) says otherwise.
///
/// ```
/// # use longbox_rules::{CharacterId, Secrecy, Telling};
/// # let thug = CharacterId(1);
/// Telling::detail([thug], "Thug1", "HTC 20 → 7")
///     .seen_by(Secrecy::Sheet(thug))
///     .or_else(Secrecy::Open, "hurt");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Telling {
    role: Role,
    about: Vec<CharacterId>,
    label: String,
    text: String,
    secrecy: Secrecy,
    outcome: String,
    glimpses: Vec<(Secrecy, String)>,
}

/// An event with its readers: one part of a commit, ready to be sealed.
#[derive(Clone, Debug, PartialEq)]
pub struct Told {
    /// Who may see it.
    pub readers: Readers,
    /// What it says.
    pub event: Event,
}

impl Told {
    /// An event about no character.
    pub fn new(
        readers: Readers,
        fact: impl Into<Fact>,
        role: Role,
        text: impl Into<String>,
    ) -> Self {
        let fact = fact.into();
        let event = Event {
            kind: fact.kind().to_owned(),
            text: text.into(),
            role: role.into(),
            fact: Some(fact),
            ..Event::default()
        };
        Self { readers, event }
    }

    /// No less than it adds to a commit.
    pub fn stored_bytes(&self) -> usize {
        /// For its salt and its framing.
        const OVERHEAD: usize = 64;
        let audience = match &self.readers {
            Readers::Only(audience) => audience.encoded_len(),
            Readers::Everyone | Readers::Server => 0,
        };
        self.event.encoded_len() + audience + OVERHEAD
    }

    /// For several moves in one commit: makes bookkeeping of the prompts that are no longer open, and
    /// of the footers that come before the place `last_move`.
    pub fn drop_stale_lines(
        told: &mut [Self],
        last_move: usize,
        is_open: impl Fn(PromptId) -> bool,
    ) {
        let mut place = 0;
        for with_glimpses in told.chunk_by_mut(|_, next| next.event.glimpse) {
            let event = &with_glimpses[0].event;
            let is_stale = match &event.fact {
                Some(Fact::PromptOffered(offered)) => !is_open(PromptId(offered.prompt)),
                _ => event.role() == Role::Footer && place < last_move,
            };
            place += with_glimpses.len();
            if is_stale {
                with_glimpses
                    .iter_mut()
                    .for_each(|told| told.event.set_role(Role::Bookkeeping));
            }
        }
    }

    /// This event in fewer words and without its fact, for other readers.
    pub fn glimpse(&self, readers: Readers, text: String) -> Self {
        let full = &self.event;
        let event = Event {
            kind: full.kind.clone(),
            text,
            label: full.label.clone(),
            role: full.role,
            characters: full.characters.clone(),
            outcome: full.outcome.clone(),
            glimpse: true,
            scene_id: full.scene_id,
            beat: None,
            fact: None,
        };
        Self { readers, event }
    }
}

impl Telling {
    fn new(role: Role, about: impl IntoIterator<Item = CharacterId>, text: String) -> Self {
        Self {
            role,
            about: about.into_iter().collect(),
            label: String::new(),
            text,
            secrecy: Secrecy::Open,
            outcome: String::new(),
            glimpses: Vec::new(),
        }
    }

    /// Says what is being done: `Stalker punches Thug1`.
    pub fn headline(about: impl IntoIterator<Item = CharacterId>, text: impl Into<String>) -> Self {
        Self::new(Role::Headline, about, text.into())
    }

    /// A step of the working. Neighbours with one label share a line.
    pub fn detail(
        about: impl IntoIterator<Item = CharacterId>,
        label: impl Into<String>,
        text: impl Into<String>,
    ) -> Self {
        Self {
            label: label.into(),
            ..Self::new(Role::Detail, about, text.into())
        }
    }

    /// Says where things stand afterwards: `Stalker has 2 frames left.`
    pub fn footer(about: impl IntoIterator<Item = CharacterId>, text: impl Into<String>) -> Self {
        Self::new(Role::Footer, about, text.into())
    }

    /// For a fact that is not usually shown.
    pub fn bookkeeping(
        about: impl IntoIterator<Item = CharacterId>,
        text: impl Into<String>,
    ) -> Self {
        Self::new(Role::Bookkeeping, about, text.into())
    }

    pub(crate) fn prompt(about: Option<CharacterId>, text: impl Into<String>) -> Self {
        Self::new(Role::Prompt, about, text.into())
    }

    pub(crate) fn into_bookkeeping(self) -> Self {
        Self {
            role: Role::Bookkeeping,
            ..self
        }
    }

    /// Keeps the fact and its text to some readers.
    pub fn seen_by(self, secrecy: Secrecy) -> Self {
        Self { secrecy, ..self }
    }

    /// Tells a wider audience less. Give these from narrowest to widest; a reader is shown the
    /// first that they may see.
    pub fn or_else(mut self, secrecy: Secrecy, text: impl Into<String>) -> Self {
        self.glimpses.push((secrecy, text.into()));
        self
    }

    /// Makes this the command's result, which `--quiet` prints. The last one that a reader may see
    /// counts. Every audience of this telling gets it.
    pub fn outcome(self, outcome: impl ToString) -> Self {
        Self {
            outcome: outcome.to_string(),
            ..self
        }
    }

    /// The event, followed by each glimpse that reaches someone new.
    pub(crate) fn tell(
        self,
        fact: Fact,
        readers_of: &dyn Fn(Secrecy, &[CharacterId]) -> Readers,
    ) -> Vec<Told> {
        let mut full = Told::new(
            readers_of(self.secrecy, &self.about),
            fact,
            self.role,
            self.text,
        );
        full.event.label = self.label;
        full.event.outcome = self.outcome;
        full.event.characters = self.about.iter().map(|id| id.0).collect();
        let mut told = vec![full];
        for (secrecy, text) in self.glimpses {
            let readers = readers_of(secrecy, &self.about);
            let covered =
                |other: &Told| other.readers == Readers::Everyone || other.readers == readers;
            if readers == Readers::referees() || told.iter().any(covered) {
                continue;
            }
            told.push(told[0].glimpse(readers, text));
        }
        told
    }
}

impl Viewer {
    /// The events of one commit that it is sent: those it may see, less each glimpse of something
    /// that it has seen more of.
    pub fn sift(&self, told: &[Told]) -> Vec<Event> {
        self.sifting(told).cloned().collect()
    }

    /// Like [`sift`](Self::sift), and copies nothing.
    pub fn sifting<'a>(&self, told: &'a [Told]) -> impl Iterator<Item = &'a Event> {
        let mut seen = false;
        told.iter().filter_map(move |Told { readers, event }| {
            seen &= event.glimpse;
            let is_sent = !seen && self.may_see(readers);
            seen |= is_sent;
            is_sent.then_some(event)
        })
    }
}

impl Cast {
    /// The event that brings a character into view, if they are hidden in an open scene. It is the one event about
    /// a hidden character that everyone sees.
    pub fn appearance(&self, id: CharacterId) -> Option<Told> {
        let Character {
            name, side, scene, ..
        } = self
            .past_or_present(id)
            .filter(|found| found.hidden && !found.offstage)?;
        let appeared = CharacterAppeared {
            character: id.0,
            name: name.clone(),
            side: side.clone(),
        };
        let mut told = Told::new(
            Readers::Everyone,
            appeared,
            Role::Headline,
            format!("{name} appears"),
        );
        told.event.characters.push(id.0);
        told.event.scene_id = scene.0;
        Some(told)
    }
}
