//! A campaign as of one revision: a fold of its log, and nothing else.

pub(crate) mod clocks;
mod dice;
mod due;
pub(crate) mod entry;
mod footprint;
mod ids_given;
mod latest;
mod naming;
mod openings;
pub(crate) mod organisers;
pub(crate) mod passages;
mod past_seats;
pub(crate) mod pictures;
mod redoable;
pub(crate) mod renumbering;
pub(crate) mod seats;
pub(crate) mod seen;
pub(crate) mod steps;
mod stored_bytes;
mod submissions;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::Bytes;
use longbox_ledger::Link;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{self, Bookmark, Event, event::Fact};
use longbox_rules::{AnyTable, Refusal, Ruleset, Viewer, names};
use prost_types::Timestamp;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use self::clocks::Clocks;
use self::ids_given::IdsGiven;
use self::openings::Openings;
use self::organisers::Organisers;
use self::past_seats::PastSeats;
use self::pictures::Pictures;
use self::redoable::Redoable;
use self::renumbering::Renumbering;
use self::steps::Steps;
use self::submissions::Submissions;
use crate::faults;
use crate::state::dice::Streams;
use crate::state::entry::Entry;
use crate::state::seats::Seats;
use crate::state::stored_bytes::StoredBytes;

/// Raise this when the state that all games share changes shape or meaning, or a sheet's fields do.
const STATE_REVISION: u32 = 13;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct State {
    pub rules: Arc<Ruleset>,
    pub lasting: Lasting,
    pub table: Box<dyn AnyTable>,
    pub steps: Arc<Steps>,
    pub openings: Openings,
    pub submissions: Submissions,
}

/// What is known of a campaign apart from the game being played. Undo never rewinds it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Lasting {
    pub name: String,
    pub head: Link,
    /// The head's time, as seconds and nanoseconds since 1970.
    time: (i64, i32),
    /// The commit that created, forked or imported this campaign.
    pub first_own: u64,
    pub is_retired: bool,
    pub dice: Streams,
    /// The commit that started the dice secrets in use.
    pub dice_sealed_at: u64,
    pub stored_bytes: Arc<StoredBytes>,
    pub seats: Arc<Seats>,
    pub organisers: Arc<Organisers>,
    /// Each commit that has been undone, and the one that undid it.
    pub undone: Arc<BTreeMap<u64, u64>>,
    /// Those of the commits that undid others which also played something.
    pub amendments: Arc<BTreeSet<u64>>,
    pub redoable: Redoable,
    pub clocks: Clocks,
    pub ids_given: IdsGiven,
    pub renumbering: Renumbering,
    pub past_seats: PastSeats,
    pub pictures: Pictures,
    /// Where each character was last brought into view by `reveal`.
    pub revealed_at: Arc<BTreeMap<u32, u64>>,
    pub bookmarks: Arc<Vec<Bookmark>>,
}

/// The half of a [`State`] that undo rewinds.
#[derive(Clone)]
pub(crate) struct Play {
    rules: Arc<Ruleset>,
    pub table: Box<dyn AnyTable>,
    steps: Arc<Steps>,
    openings: Openings,
    submissions: Submissions,
}

impl Play {
    /// Folds in a commit that a [`State`] has taken before.
    pub fn fold(&mut self, entry: &Entry, is_undone: bool) -> Result<(), Refusal> {
        faults::contained(|| {
            let events = entry.told[entry.preamble()..]
                .iter()
                .map(|told| &told.event)
                .filter(|event| !event.glimpse);
            if is_undone {
                events.for_each(|event| self.table.pass_over(event));
            } else {
                events.for_each(|event| self.table.evolve(event));
                Arc::make_mut(&mut self.steps).push(entry, &self.rules);
                self.openings.push(entry);
                self.submissions.push(entry, &*self.table);
            }
            Ok(())
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    made_by: String,
    lasting: Lasting,
    table: ByteBuf,
    steps: Arc<Steps>,
    openings: Openings,
    submissions: Submissions,
}

impl State {
    /// The state before revision 1.
    pub fn empty(rules: Arc<Ruleset>) -> Self {
        Self {
            table: rules.empty_table(),
            lasting: Lasting::default(),
            steps: Arc::default(),
            openings: Openings::default(),
            submissions: Submissions::default(),
            rules,
        }
    }

    pub fn revision(&self) -> u64 {
        self.lasting.head.revision
    }

    pub fn time(&self) -> Timestamp {
        let (seconds, nanos) = self.lasting.time;
        Timestamp { seconds, nanos }
    }

    /// Folds in the next commit. Whatever it takes back must be gone from the table already.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.fold(entry, |table, event| table.evolve(event))?;
        Arc::make_mut(&mut self.steps).push(entry, &self.rules);
        self.openings.push(entry);
        faults::contained(|| {
            self.submissions.push(entry, &*self.table);
            Ok(())
        })
    }

    /// Folds in the next commit, knowing that it will be undone.
    pub fn pass_over(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.fold(entry, |table, event| table.pass_over(event))
    }

    pub fn into_play(self) -> Play {
        Play {
            rules: self.rules,
            table: self.table,
            steps: self.steps,
            openings: self.openings,
            submissions: self.submissions,
        }
    }

    /// Carries on from a play that leaves out the commits being undone.
    pub fn resume(&mut self, rewound: Play) {
        (self.table, self.steps) = (rewound.table, rewound.steps);
        (self.openings, self.submissions) = (rewound.openings, rewound.submissions);
    }

    fn fold(
        &mut self,
        entry: &Entry,
        at_table: impl Fn(&mut dyn AnyTable, &Event),
    ) -> Result<(), Refusal> {
        let revision = self.revision() + 1;
        (self.lasting.head.leads_to(&entry.header))
            .map_err(|fault| faults::stored(revision, &fault))?;
        let (places, preamble) = (entry.told.iter().enumerate(), entry.preamble());
        for (place, told) in places.filter(|(_, told)| !told.event.glimpse) {
            // Passing over a fact that this build does not know would give wrong sheets in silence.
            let Some(fact) = told
                .event
                .fact
                .as_ref()
                .filter(|fact| !fact.kind().is_empty())
            else {
                let message =
                    format!("Revision {revision} holds an event that this longbox does not know.");
                return Err(faults::newer(message));
            };
            self.lasting.evolve(entry, fact);
            self.lasting.pictures.evolve(fact, &told.readers);
            if place < preamble {
                continue;
            }
            // A state whose fold fails is thrown away, so it does not matter what a panic leaves in it.
            faults::contained(|| {
                at_table(&mut *self.table, &told.event);
                Ok(())
            })?;
        }
        self.lasting.redoable.evolve(entry);
        faults::contained(|| {
            let Lasting { clocks, seats, .. } = &mut self.lasting;
            clocks.evolve(entry, &*self.table, seats, &self.rules);
            Ok(())
        })?;
        let time = entry.header.time.unwrap_or_default();
        self.lasting.time = (time.seconds, time.nanos);
        self.lasting.head = entry.link;
        let picture = entry.given.command.as_ref().and_then(pictures::given_by);
        let bytes = entry.bytes + picture.map_or(0, |it| it.size as usize);
        Arc::make_mut(&mut self.lasting.stored_bytes).count(entry.header.seat, time, bytes);
        Ok(())
    }

    pub fn summary(&self, viewer: &Viewer) -> v1::Campaign {
        v1::Campaign {
            name: self.lasting.name.clone(),
            game: self.rules.id.to_owned(),
            revision: self.revision(),
            hash: self.lasting.head.hash.to_string(),
            update_time: Some(self.time()),
            seat: Some(self.own_listing(viewer)),
            retired: self.lasting.is_retired,
            fault: String::new(),
        }
    }

    /// Equal states give equal bytes.
    pub fn snapshot(&self) -> Bytes {
        let snapshot = Snapshot {
            made_by: made_by(&self.rules),
            lasting: self.lasting.clone(),
            table: self.table.snapshot().into(),
            steps: Arc::clone(&self.steps),
            openings: self.openings.clone(),
            submissions: self.submissions.clone(),
        };
        rmp_serde::to_vec_named(&snapshot)
            .unwrap_or_default()
            .into()
    }

    /// The state in a snapshot, unless it is unreadable or other code made it.
    pub fn restore(rules: &Arc<Ruleset>, bytes: &[u8]) -> Option<Self> {
        let snapshot: Snapshot = rmp_serde::from_slice(bytes).ok()?;
        if snapshot.made_by != made_by(rules) {
            return None;
        }
        let table = rules.restore_table(&snapshot.table)?;
        Some(Self {
            rules: Arc::clone(rules),
            lasting: snapshot.lasting,
            steps: snapshot.steps,
            openings: snapshot.openings,
            submissions: snapshot.submissions,
            table,
        })
    }
}

/// What a cache is marked with, so that other code does not trust it.
pub(crate) fn made_by(rules: &Ruleset) -> String {
    let release = env!("CARGO_PKG_VERSION");
    format!(
        "{release}/{STATE_REVISION}/{}/{}",
        rules.id, rules.rules_revision
    )
}

impl Lasting {
    /// Notes that the commit at revision `by` takes some back.
    pub fn note_undone(&mut self, revisions: &[u64], by: u64) {
        Arc::make_mut(&mut self.undone).extend(revisions.iter().map(|&taken| (taken, by)));
    }

    fn evolve(&mut self, entry: &Entry, fact: &Fact) {
        let revision = entry.revision();
        self.past_seats.evolve(revision, fact);
        self.dice.evolve(fact);
        self.ids_given.evolve(revision, fact);
        if let Fact::CampaignCreated(_)
        | Fact::HistoryAdopted(_)
        | Fact::SeatGranted(_)
        | Fact::SeatRevoked(_)
        | Fact::OrganiserAppointed(_)
        | Fact::CampaignCounted(_) = fact
        {
            Arc::make_mut(&mut self.organisers).evolve(fact);
        }
        match fact {
            Fact::CampaignCreated(created) => {
                (self.name, self.first_own) = (created.name.clone(), revision)
            }
            Fact::HistoryAdopted(adopted) => {
                (self.name, self.first_own, self.is_retired) =
                    (adopted.name.clone(), revision, false);
                Arc::make_mut(&mut self.seats).evolve(fact);
            }
            Fact::SeatGranted(_)
            | Fact::SeatTokenKept(_)
            | Fact::SeatRevoked(_)
            | Fact::BotAdmitted(_)
            | Fact::SeatEnrolled(_)
            | Fact::CharacterAdded(v1::CharacterAdded { seat: 1.., .. }) => {
                Arc::make_mut(&mut self.seats).evolve(fact);
            }
            Fact::DiceSealed(_) => self.dice_sealed_at = revision,
            Fact::CampaignRetired(retired) => self.is_retired = !retired.reopened,
            Fact::Undone(undone) => self.note_undone(&undone.revisions, revision),
            Fact::Amended(_) => _ = Arc::make_mut(&mut self.amendments).insert(revision),
            Fact::DecidedAgain(again) => self.renumbering.learn(again),
            Fact::CharacterAppeared(shown) if matches!(entry.action(), Some(Action::Reveal(_))) => {
                Arc::make_mut(&mut self.revealed_at).insert(shown.character, revision);
            }
            Fact::Bookmarked(marked) => {
                let bookmarks = Arc::make_mut(&mut self.bookmarks);
                bookmarks.retain(|earlier| names::key(&earlier.name) != names::key(&marked.name));
                bookmarks.push(Bookmark {
                    name: marked.name.clone(),
                    revision,
                });
            }
            _ => {}
        }
    }
}

/// Timestamps, in a form that can be compared.
pub(crate) fn instant(time: &Timestamp) -> (i64, i32) {
    (time.seconds, time.nanos)
}
