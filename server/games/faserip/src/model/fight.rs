//! What is stored about a fight.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::proto::event::Fact;
use crate::proto::{GatheringBegan, InitiativeSet, Turn};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fight {
    pub round: u32,
    /// Highest first. Ties go to the higher Agility, and then to the earlier entry (FA-R12).
    entries: Vec<InitiativeSet>,
    /// The number of each entry.
    numbers: BTreeMap<CharacterId, u32>,
    /// Those who have had their Turn in this Round.
    pub done: BTreeSet<CharacterId>,
    pub turn: Option<CharacterId>,
    /// What has been done in that Turn.
    pub used: Turn,
    /// Someone has acted or a Turn has ended, so a new number no longer takes the Turn.
    pub under_way: bool,
    /// Present while initiative is collected, when nobody has the Turn (FA-R31).
    #[serde(default)]
    pub gathering: Option<GatheringBegan>,
}

impl Fight {
    pub fn order(&self) -> impl Iterator<Item = CharacterId> {
        self.entries
            .iter()
            .map(|entry| CharacterId(entry.character))
    }

    pub fn number_of(&self, who: CharacterId) -> Option<u32> {
        self.numbers.get(&who).copied()
    }

    /// Each character's number, in the order of play.
    pub fn numbers(&self) -> impl Iterator<Item = (CharacterId, u32)> {
        (self.entries.iter()).map(|entry| (CharacterId(entry.character), entry.number))
    }

    pub fn begin(&mut self, round: u32) {
        self.round = round;
        self.done.clear();
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::InitiativeSet(set) => {
                self.entries
                    .retain(|entry| entry.character != set.character);
                self.entries.push(*set);
                self.numbers.insert(CharacterId(set.character), set.number);
                self.entries
                    .sort_by_key(|entry| Reverse((entry.number, entry.agility)));
            }
            Fact::GatheringBegan(began) => self.gathering = Some(*began),
            Fact::GatheringEnded(_) => self.gathering = None,
            Fact::TurnGiven(given) => {
                self.turn = (given.character != 0).then_some(CharacterId(given.character));
                self.used = Turn::default();
            }
            Fact::TurnEnded(ended) => {
                self.done.insert(CharacterId(ended.character));
                (self.turn, self.under_way) = (None, true);
            }
            Fact::TurnUsed(used) => {
                (self.used, self.under_way) = (used.turn.unwrap_or_default(), true)
            }
            _ => {}
        }
    }

    pub fn forget(&mut self, who: CharacterId) {
        self.entries.retain(|entry| entry.character != who.0);
        self.numbers.remove(&who);
        // Leaving and coming back in one Round gains nobody a second Turn.
        if self.turn.take_if(|holder| *holder == who).is_some() && self.used != Turn::default() {
            self.done.insert(who);
        }
    }
}
