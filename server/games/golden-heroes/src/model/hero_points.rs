//! What is stored about offers of Hero Points.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::proto::HeroPointsOffered;
use crate::proto::event::Fact;

/// Who has been asked about the rolls of each attack and contest in flight, latest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Offers(BTreeMap<u32, Vec<HeroPointsOffered>>);

impl Offers {
    pub fn on(&self, subject: u32) -> &[HeroPointsOffered] {
        self.0.get(&subject).map_or(&[], Vec::as_slice)
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::HeroPointsOffered(offered) => {
                self.0.entry(offered.subject).or_default().push(*offered)
            }
            Fact::AttackEnded(ended) => drop(self.0.remove(&ended.attack)),
            Fact::ContestEnded(ended) => drop(self.0.remove(&ended.contest)),
            _ => {}
        }
    }
}
