//! Finding the records that are about one character, without reading everyone's.

use serde::{Deserialize, Serialize};

/// The ids of some records, by character. Nobody, or the whole scene, is character 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ByCharacter(
    /// Sorted.
    Vec<(u32, u32)>,
);

impl ByCharacter {
    /// Oldest first.
    pub fn ids(&self, character: u32) -> impl Iterator<Item = u32> {
        let first = self.0.partition_point(|&(other, _)| other < character);
        let theirs = self.0[first..]
            .iter()
            .take_while(move |&&(other, _)| other == character);
        theirs.map(|&(_, id)| id)
    }

    /// Files a record under the character that it is about `after` a change, and no longer under the one `before`.
    pub fn refile(&mut self, id: u32, before: Option<u32>, after: Option<u32>) {
        if let Some(Ok(place)) = before.map(|character| self.0.binary_search(&(character, id))) {
            self.0.remove(place);
        }
        if let Some(character) = after
            && let Err(place) = self.0.binary_search(&(character, id))
        {
            self.0.insert(place, (character, id));
        }
    }
}
