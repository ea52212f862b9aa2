//! What has become of the ids in a command that was taken back.
//!
//! No id is given twice, so a character, a prompt or a scene that is made again has a new one. The
//! commands that name the old one may be decided again in the same commit, or by a later redo.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_proto::v1::{DecidedAgain, NewId, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Renumbering {
    pub characters: NewIds,
    pub prompts: NewIds,
    pub scenes: NewIds,
}

/// Each leads to a higher one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct NewIds(Arc<BTreeMap<u32, u32>>);

impl Renumbering {
    pub fn learn(&mut self, again: &DecidedAgain) {
        self.characters.learn(&again.characters);
        self.prompts.learn(&again.prompts);
        self.scenes.learn(&again.scenes);
    }

    /// A seat that has the same characters and scenes, by the ids that they have now.
    pub fn seat(&self, seat: &Seat) -> Seat {
        let played = seat.characters.iter().map(|&id| self.characters.now(id));
        Seat {
            characters: played.collect(),
            refereed_scenes: seat
                .refereed_scenes
                .iter()
                .map(|&id| self.scenes.now(id))
                .collect(),
            ..seat.clone()
        }
    }
}

impl NewIds {
    fn learn(&mut self, ids: &[NewId]) {
        for id in ids.iter().filter(|id| id.before < id.after) {
            Arc::make_mut(&mut self.0).insert(id.before, id.after);
        }
    }

    /// The latest id of whatever had this one.
    pub fn now(&self, mut id: u32) -> u32 {
        while let Some(&next) = self.0.get(&id) {
            id = next;
        }
        id
    }
}
