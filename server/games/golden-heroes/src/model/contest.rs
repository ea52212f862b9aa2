//! What is stored about contests in flight.

use std::sync::Arc;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::character::somebody;
use crate::model::records::Records;
use crate::proto::event::Fact;
use crate::proto::{Check, Contest, ContestBegan};

/// A Magic or Mental Attack, with all that has been settled about it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContestInFlight {
    pub id: u32,
    pub attacker: Option<CharacterId>,
    pub defender: CharacterId,
    /// Whom the outcome falls on, who is usually the defender.
    pub victim: CharacterId,
    pub declared: Contest,

    pub resists: Option<bool>,
    pub attack: Option<Check>,
    pub defence: Option<Check>,
}

impl ContestInFlight {
    pub fn parties(&self) -> impl Iterator<Item = CharacterId> + use<> {
        let victim = (self.victim != self.defender).then_some(self.victim);
        (self.attacker.into_iter().chain([self.defender])).chain(victim)
    }

    /// By how much the attacker's total is the higher.
    pub fn margin(&self) -> i32 {
        let total = |roll: &Option<Check>| roll.as_ref().map_or(0, |roll| roll.total);
        total(&self.attack) - total(&self.defence)
    }

    /// One of the numbers that it was declared with; 0 if it has no such number.
    pub fn number(&self, name: &str) -> i32 {
        let found = self.declared.numbers.iter().find(|term| term.name == name);
        found.map_or(0, |term| term.amount)
    }
}

impl From<&ContestBegan> for ContestInFlight {
    fn from(began: &ContestBegan) -> Self {
        let declared = began.contest.clone().unwrap_or_default();
        let defender = CharacterId(declared.defender);
        Self {
            id: began.id,
            attacker: somebody(declared.attacker),
            defender,
            victim: somebody(declared.victim).unwrap_or(defender),
            declared,
            resists: None,
            attack: None,
            defence: None,
        }
    }
}

/// The contests in flight, by id.
pub type Contests = Records<ContestInFlight>;

impl Contests {
    pub fn involving(&self, who: CharacterId) -> Vec<Arc<ContestInFlight>> {
        let all = self.by_id.values();
        (all.filter(|contest| contest.parties().any(|party| party == who)))
            .cloned()
            .collect()
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::ContestBegan(began) => {
                self.by_id.insert(began.id, Arc::new(began.into()));
            }
            Fact::ResistanceDeclared(declared) => self.update(declared.contest, |contest| {
                contest.resists = Some(declared.resists);
            }),
            Fact::ContestRolled(rolled) => self.update(rolled.contest, |contest| {
                if rolled.defence {
                    contest.defence.clone_from(&rolled.roll);
                } else {
                    contest.attack.clone_from(&rolled.roll);
                }
            }),
            Fact::RollAltered(altered) => self.update(altered.subject, |contest| {
                if let (Some(roll), Some(change)) = (&mut contest.attack, &altered.change) {
                    roll.total = roll.total.saturating_add(change.amount);
                    roll.terms.push(change.clone());
                }
            }),
            Fact::ContestEnded(ended) => {
                self.by_id.remove(&ended.contest);
            }
            _ => {}
        }
    }
}
