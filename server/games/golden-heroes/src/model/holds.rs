//! What is stored about holds, and about attacks that reach for one.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::character::somebody;
use crate::model::index::ByCharacter;
use crate::proto::event::Fact;
use crate::proto::{Hold, HoldKind};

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
pub struct Holds {
    by_id: BTreeMap<u32, Arc<Hold>>,
    holders: ByCharacter,
    victims: ByCharacter,
}

impl Holds {
    pub fn get(&self, id: u32) -> Option<Arc<Hold>> {
        self.by_id.get(&id).cloned()
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Arc<Hold>)> {
        self.by_id.iter().map(|(id, hold)| (*id, hold))
    }

    /// Those that a character is in.
    pub fn on(&self, who: CharacterId) -> impl Iterator<Item = (u32, &Arc<Hold>)> {
        self.victims
            .ids(who.0)
            .filter_map(|id| Some((id, self.by_id.get(&id)?)))
    }

    /// Those that a character has on others.
    pub fn by(&self, who: CharacterId) -> impl Iterator<Item = (u32, &Arc<Hold>)> {
        self.holders
            .ids(who.0)
            .filter_map(|id| Some((id, self.by_id.get(&id)?)))
    }

    pub fn between(&self, holder: CharacterId, victim: CharacterId) -> Option<(u32, Arc<Hold>)> {
        let found = self.by(holder).find(|(_, hold)| hold.victim == victim.0);
        found.map(|(id, hold)| (id, Arc::clone(hold)))
    }

    pub fn a_throw_is_under_way(&self) -> bool {
        self.by_id.values().any(|hold| hold.throw.is_some())
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::HoldTaken(taken) => {
                self.put(taken.id, Some(taken.hold.clone().unwrap_or_default()))
            }
            Fact::HoldEnded(ended) => self.put(ended.hold, None),
            _ => {}
        }
    }

    /// Takes in the bindings of someone from another scene.
    pub fn receive(&mut self, who: CharacterId, from: &Self) {
        for (id, binding) in from.on(who).filter(|(_, hold)| hold.holder == 0) {
            self.put(id, Some(Hold::clone(binding)));
        }
    }

    pub fn forget(&mut self, who: CharacterId) {
        for id in Vec::from_iter(self.victims.ids(who.0)) {
            self.put(id, None);
        }
    }

    /// Takes or replaces a hold, or with `None` ends it.
    fn put(&mut self, id: u32, hold: Option<Hold>) {
        let after = hold.map(Arc::new);
        let before = match after.clone() {
            Some(hold) => self.by_id.insert(id, hold),
            None => self.by_id.remove(&id),
        };
        let [holder_before, holder] = [&before, &after].map(|hold| Some(hold.as_ref()?.holder));
        let [victim_before, victim] = [&before, &after].map(|hold| Some(hold.as_ref()?.victim));
        self.holders.refile(id, holder_before, holder);
        self.victims.refile(id, victim_before, victim);
    }
}

/// Whether a hold of this kind takes an Action to keep up (GH-STRIKE-09).
pub fn is_kept_up(kind: HoldKind) -> bool {
    is_grapple(kind) || kind == HoldKind::Contact
}

pub fn is_grapple(kind: HoldKind) -> bool {
    is_bear_hug(kind) || kind == HoldKind::WeaponGrapple
}

pub fn is_bear_hug(kind: HoldKind) -> bool {
    matches!(kind, HoldKind::RealGrapple | HoldKind::HypotheticalGrapple)
}

pub fn victim(hold: &Hold) -> CharacterId {
    CharacterId(hold.victim)
}

pub fn parties(hold: &Hold) -> impl Iterator<Item = CharacterId> + use<> {
    somebody(hold.holder).into_iter().chain([victim(hold)])
}
