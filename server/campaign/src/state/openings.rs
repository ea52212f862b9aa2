//! When each open prompt was opened, and by what.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_proto::v1::Role;
use longbox_proto::v1::event::Fact;
use longbox_rules::{CharacterId, Readers};
use serde::{Deserialize, Serialize};

use crate::state::clocks::Moment;
use crate::state::entry::Entry;

/// By the prompt's id. Undo rewinds it, so a prompt that is open again keeps its first cause.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Openings(Arc<BTreeMap<u32, Opening>>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub revision: u64,
    pub time: Moment,
    pub seat: u32,
    pub author: String,
    /// Whose deed it followed, of those that everyone saw.
    pub character: Option<CharacterId>,
}

impl Openings {
    pub fn get(&self, prompt: u32) -> Option<&Opening> {
        self.0.get(&prompt)
    }

    /// Folds in a commit that is in force.
    pub fn push(&mut self, entry: &Entry) {
        let mut doer = None;
        for with_glimpses in entry.told.chunk_by(|_, next| next.event.glimpse) {
            let event = &with_glimpses[0].event;
            match &event.fact {
                Some(Fact::PromptOpened(opened)) => {
                    let opening = Opening {
                        revision: entry.revision(),
                        time: entry.moment(),
                        seat: entry.header.seat,
                        author: entry.header.author.clone(),
                        character: doer,
                    };
                    Arc::make_mut(&mut self.0).insert(opened.prompt, opening);
                }
                Some(Fact::PromptClosed(closed)) => {
                    _ = Arc::make_mut(&mut self.0).remove(&closed.prompt)
                }
                _ if event.role() == Role::Headline
                    && with_glimpses
                        .iter()
                        .any(|it| it.readers == Readers::Everyone) =>
                {
                    doer = event.characters.first().copied().map(CharacterId);
                }
                _ => {}
            }
        }
    }
}
