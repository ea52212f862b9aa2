//! Which commits gave out ids.

use std::collections::BTreeSet;
use std::sync::Arc;

use longbox_proto::v1::event::Fact;
use serde::{Deserialize, Serialize};

/// The commits that still count once they are undone, because the ids that they gave out stay used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct IdsGiven {
    /// Those that added a character or a scene.
    arrivals: Arc<BTreeSet<u64>>,
    /// Prompts are numbered in order and then forgotten, so only the last matters.
    last_prompt: u64,
}

impl IdsGiven {
    pub fn evolve(&mut self, revision: u64, fact: &Fact) {
        match fact {
            Fact::CharacterAdded(_) | Fact::SceneCreated(_) => {
                Arc::make_mut(&mut self.arrivals).insert(revision);
            }
            Fact::PromptOpened(_) => self.last_prompt = revision,
            _ => {}
        }
    }

    pub fn are_in(&self, revision: u64) -> bool {
        revision == self.last_prompt || self.arrivals.contains(&revision)
    }
}
