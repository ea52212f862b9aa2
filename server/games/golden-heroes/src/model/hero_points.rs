//! What is stored about the rolls that Hero Points may yet alter.

use std::collections::BTreeMap;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::last_blow::LastBlow;
use crate::model::noted_roll::NotedRoll;
use crate::proto::event::Fact;
use crate::proto::{FrameUse, HeroPointsOffered, NotedRollState};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OpenRolls {
    /// Who has been asked about each attack, contest and noted roll, latest last.
    offers: BTreeMap<u32, Vec<HeroPointsOffered>>,
    pub noted: BTreeMap<u32, NotedRoll>,
    pub last_blow: Option<Box<LastBlow>>,
}

impl OpenRolls {
    pub fn offers_on(&self, subject: u32) -> &[HeroPointsOffered] {
        self.offers.get(&subject).map_or(&[], Vec::as_slice)
    }

    /// The rolls that have yet to be acted on, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = &NotedRoll> {
        (self.noted.values()).filter(|roll| roll.state() == NotedRollState::Waiting)
    }

    /// Whether an attack or a harm must wait for a roll.
    #[inline]
    pub fn hold_up(&self, subject: u32) -> bool {
        !self.noted.is_empty() && self.waiting().any(|roll| roll.subject == subject)
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::HeroPointsOffered(offered) => self
                .offers
                .entry(offered.subject)
                .or_default()
                .push(*offered),
            Fact::AttackEnded(ended) => drop(self.offers.remove(&ended.attack)),
            Fact::ContestEnded(ended) => drop(self.offers.remove(&ended.contest)),
            Fact::RollNoted(noted) if noted.state() == NotedRollState::Final => {
                self.close(|roll| roll.id == noted.id)
            }
            Fact::RollNoted(noted) => drop(self.noted.insert(noted.id, NotedRoll(noted.clone()))),
            Fact::RollAltered(altered) => {
                if let (Some(NotedRoll(roll)), Some(change)) =
                    (self.noted.get_mut(&altered.subject), &altered.change)
                {
                    roll.total = roll.total.saturating_add(change.amount);
                }
            }
            _ if !self.noted.is_empty() && moves_play_on(fact) => {
                self.close(|roll| roll.state() == NotedRollState::Applied)
            }
            _ => {}
        }
    }

    pub fn forget(&mut self, who: CharacterId) {
        self.close(|roll| roll.who() == who);
        self.last_blow = None;
    }

    fn close(&mut self, is_over: impl Fn(&NotedRoll) -> bool) {
        for (id, _) in self.noted.extract_if(.., |_, roll| is_over(roll)) {
            self.offers.remove(&id);
        }
    }
}

/// Whether the rolls that came before a fact are no longer just made (GH-R35).
fn moves_play_on(fact: &Fact) -> bool {
    match fact {
        Fact::FramesChanged(changed) => changed.cause() == FrameUse::Action,
        Fact::AttackDeclared(_)
        | Fact::ContestBegan(_)
        | Fact::PowerUsed(_)
        | Fact::DamageTaken(_)
        | Fact::TurnPassed(_)
        | Fact::RoundBegan(_)
        | Fact::FightEnded(_)
        | Fact::TimePassed(_)
        | Fact::ScenarioStarted(_)
        | Fact::ScenarioEnded(_) => true,
        _ => false,
    }
}
