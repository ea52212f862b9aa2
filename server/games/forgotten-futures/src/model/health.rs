//! What is stored about one character's wounds.

use serde::{Deserialize, Serialize};

use crate::proto::event::Fact;
use crate::proto::{Harm, Wound};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Health {
    /// Lightest first.
    pub wounds: Vec<Wound>,
    /// On the clock.
    pub knocked_out_until: Option<u64>,
    pub dead: bool,
    last_id: u32,
}

impl Health {
    pub fn new(wounds: &[Wound], knocked_out_until: Option<u64>, dead: bool) -> Self {
        let mut health = Self {
            knocked_out_until,
            dead,
            ..Self::default()
        };
        wounds.iter().for_each(|wound| health.put(Some(wound)));
        health
    }

    /// The marked boxes, lightest first.
    pub fn marked(&self) -> impl DoubleEndedIterator<Item = Harm> {
        self.wounds.iter().map(Wound::harm)
    }

    pub fn is_unconscious(&self) -> bool {
        self.knocked_out_until.is_some() || self.marked().any(|harm| harm == Harm::Critical)
    }

    pub fn next_id(&self) -> u32 {
        self.last_id.saturating_add(1)
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::WoundMarked(marked) => self.put(marked.wound.as_ref()),
            Fact::WoundChanged(changed) => self.put(changed.wound.as_ref()),
            Fact::WoundCleared(cleared) => self.wounds.retain(|wound| wound.id != cleared.wound),
            Fact::KnockedOut(knocked) => self.knocked_out_until = Some(knocked.until),
            Fact::CameRound(_) => self.knocked_out_until = None,
            Fact::Died(_) => (self.dead, self.knocked_out_until) = (true, None),
            Fact::Revived(_) => self.dead = false,
            _ => {}
        }
    }

    fn put(&mut self, wound: Option<&Wound>) {
        let Some(wound) = wound else { return };
        self.last_id = self.last_id.max(wound.id);
        self.wounds.retain(|other| other.id != wound.id);
        self.wounds.push(wound.clone());
        self.wounds.sort_by_key(|wound| (wound.harm, wound.id));
    }
}
