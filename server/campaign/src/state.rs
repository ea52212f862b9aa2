//! A campaign as of one revision: a fold of its log, and nothing else.

use std::sync::Arc;

use bytes::Bytes;
use longbox_ledger::Link;
use longbox_proto::v1::{self, event::Fact};
use longbox_rules::{AnyTable, Refusal, Ruleset, Viewer};
use prost_types::Timestamp;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::dice::Streams;
use crate::entry::Entry;
use crate::{Caller, faults};

/// Raise this when the state that all games share changes shape or meaning.
const STATE_REVISION: u32 = 1;

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct State {
    pub rules: Arc<Ruleset>,
    pub standing: Standing,
    pub table: Box<dyn AnyTable>,
}

/// What is known of a campaign apart from the game being played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub name: String,
    pub head: Link,
    /// The head's time, as seconds and nanoseconds since 1970.
    time: (i64, i32),
    pub dice: Streams,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    made_by: String,
    standing: Standing,
    table: ByteBuf,
}

impl State {
    /// The state before revision 1.
    pub fn empty(rules: Arc<Ruleset>) -> Self {
        Self {
            table: rules.empty_table(),
            standing: Standing::default(),
            rules,
        }
    }

    pub fn revision(&self) -> u64 {
        self.standing.head.revision
    }

    pub fn time(&self) -> Timestamp {
        let (seconds, nanos) = self.standing.time;
        Timestamp { seconds, nanos }
    }

    /// Folds in the next commit.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let revision = self.revision() + 1;
        (self.standing.head.leads_to(&entry.header))
            .map_err(|fault| faults::stored(revision, &fault))?;
        for told in entry.told.iter().filter(|told| !told.event.glimpse) {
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
            self.standing.evolve(fact);
            self.table.evolve(&told.event);
        }
        let time = entry.header.time.unwrap_or_default();
        self.standing.time = (time.seconds, time.nanos);
        self.standing.head = entry.link;
        Ok(())
    }

    /// The seat that a caller holds here.
    pub fn viewer(&self, caller: &Caller) -> Result<Viewer, Refusal> {
        match caller {
            Caller::Admin => Ok(Viewer::admin()),
        }
    }

    pub fn summary(&self) -> v1::Campaign {
        v1::Campaign {
            name: self.standing.name.clone(),
            game: self.rules.id.to_owned(),
            revision: self.revision(),
            hash: self.standing.head.hash.to_string(),
            update_time: Some(self.time()),
        }
    }

    /// Equal states give equal bytes.
    pub fn snapshot(&self) -> Bytes {
        let snapshot = Snapshot {
            made_by: made_by(&self.rules),
            standing: self.standing.clone(),
            table: self.table.snapshot().into(),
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
            standing: snapshot.standing,
            table,
        })
    }
}

fn made_by(rules: &Ruleset) -> String {
    let release = env!("CARGO_PKG_VERSION");
    format!(
        "{release}/{STATE_REVISION}/{}/{}",
        rules.id, rules.rules_revision
    )
}

impl Standing {
    fn evolve(&mut self, fact: &Fact) {
        self.dice.evolve(fact);
        if let Fact::CampaignCreated(created) = fact {
            self.name.clone_from(&created.name);
        }
    }
}
