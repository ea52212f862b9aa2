//! Finding the records that are about one character, without reading everyone's.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// The ids of some records, by character. Nobody, or the whole scene, is character 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ByCharacter(BTreeSet<(u32, u32)>);

impl ByCharacter {
    /// Oldest first.
    pub fn ids(&self, character: u32) -> impl Iterator<Item = u32> {
        let theirs = self.0.range((character, 0)..=(character, u32::MAX));
        theirs.map(|&(_, id)| id)
    }

    /// Files a record under the character that it is about `after` a change, and no longer under the one `before`.
    pub fn refile(&mut self, id: u32, before: Option<u32>, after: Option<u32>) {
        if let Some(character) = before {
            self.0.remove(&(character, id));
        }
        self.0.extend(after.map(|character| (character, id)));
    }
}
