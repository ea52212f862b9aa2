//! What is stored about the calendar.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::proto::event::Fact;
use crate::proto::{HookKind, ScenarioStarted};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Calendar {
    /// Gone by since the campaign began.
    pub rounds: u64,
    /// How many have been started.
    pub scenarios: u32,
    /// The one that is running.
    pub scenario: Option<ScenarioStarted>,
    /// Blows have been struck in it, so the review is over and the Hero Points are set (GH-R35).
    pub in_action: bool,
    /// The game nights of a chain of linked scenarios that has yet to end.
    pub linked_nights: i32,
    leads: Hooks,
    life_events: Hooks,
}

/// One of the referee's lists.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hooks {
    pub last_number: u32,
    pub texts: BTreeMap<u32, String>,
}

impl Calendar {
    pub fn hooks(&self, kind: HookKind) -> &Hooks {
        match kind {
            HookKind::LifeEvent => &self.life_events,
            _ => &self.leads,
        }
    }

    fn hooks_mut(&mut self, kind: HookKind) -> &mut Hooks {
        match kind {
            HookKind::LifeEvent => &mut self.life_events,
            _ => &mut self.leads,
        }
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::TimePassed(passed) if !passed.scene_only => {
                self.rounds =
                    (self.rounds).saturating_add(passed.after.saturating_sub(passed.before));
            }
            Fact::ScenarioStarted(started) => {
                (self.scenarios, self.in_action) = (started.number, false);
                self.scenario = Some(started.clone());
            }
            Fact::RoundBegan(_) | Fact::AttackDeclared(_) | Fact::ContestBegan(_) => {
                self.in_action = self.scenario.is_some();
            }
            Fact::ScenarioEnded(ended) => {
                (self.scenario, self.in_action) = (None, false);
                let nights = self.linked_nights.saturating_add(ended.nights);
                self.linked_nights = if ended.linked { nights } else { 0 };
            }
            Fact::HookListed(listed) => {
                let hooks = self.hooks_mut(listed.kind());
                hooks.last_number = listed.number;
                hooks.texts.insert(listed.number, listed.text.clone());
            }
            Fact::HookRemoved(removed) => {
                self.hooks_mut(removed.kind()).texts.remove(&removed.number);
            }
            _ => {}
        }
    }
}
