//! What is stored about holds, and about attacks that reach for one.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::proto::Hold;
use crate::proto::event::Fact;

/// What has been settled about the holding side of an attack in flight.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Grasp {
    /// The target has said whether they try a Judo Throw.
    pub judo_declared: bool,
    /// Whether both rolls of a grapple hit, once the second is made.
    pub grapples: Option<bool>,
    /// The total of the target's response roll.
    pub response: i32,
}

/// The holds and bindings, by id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Holds(BTreeMap<u32, Arc<Hold>>);

impl Holds {
    pub fn get(&self, id: u32) -> Option<Arc<Hold>> {
        self.0.get(&id).cloned()
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Arc<Hold>)> {
        self.0.iter().map(|(id, hold)| (*id, hold))
    }

    /// Those that a character is in.
    pub fn on(&self, who: CharacterId) -> impl Iterator<Item = (u32, &Arc<Hold>)> {
        self.iter().filter(move |(_, hold)| hold.victim == who.0)
    }

    /// Those that a character has on others.
    pub fn by(&self, who: CharacterId) -> impl Iterator<Item = (u32, &Arc<Hold>)> {
        self.iter().filter(move |(_, hold)| hold.holder == who.0)
    }

    pub fn between(&self, holder: CharacterId, victim: CharacterId) -> Option<(u32, Arc<Hold>)> {
        let found = self.by(holder).find(|(_, hold)| hold.victim == victim.0);
        found.map(|(id, hold)| (id, Arc::clone(hold)))
    }

    pub fn a_throw_is_under_way(&self) -> bool {
        self.0.values().any(|hold| hold.throw.is_some())
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::HoldTaken(taken) => {
                let hold = taken.hold.clone().unwrap_or_default();
                self.0.insert(taken.id, Arc::new(hold));
            }
            Fact::HoldEnded(ended) => {
                self.0.remove(&ended.hold);
            }
            _ => {}
        }
    }
}
