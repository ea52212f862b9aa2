//! The undos that `redo` could reverse.

use std::collections::VecDeque;
use std::sync::Arc;

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_rules::SceneId;
use serde::{Deserialize, Serialize};

use crate::state::entry::Entry;

/// The most that are remembered, in all scenes together.
const MAX_UNDOS: usize = 1000;

/// Oldest first. A scene's last undo can be redone whatever has happened since. One before it can
/// only if no new command has come between them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Redoable(Arc<VecDeque<Waiting>>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Waiting {
    undo: u64,
    scene: SceneId,
    /// Its own revision, or that of the latest redo in its scene. Anything later is a new command.
    since: u64,
}

impl Redoable {
    pub fn evolve(&mut self, entry: &Entry) {
        match entry.action() {
            Some(Action::Undo(_)) => self.push(entry),
            Some(Action::Redo(_)) => self.pop(entry),
            _ => {}
        }
    }

    fn push(&mut self, entry: &Entry) {
        let scene = entry.facts().find_map(|fact| match fact {
            Fact::SceneRewound(rewound) => Some(SceneId(rewound.scene)),
            _ => None,
        });
        let (scene, undo) = (scene.unwrap_or(SceneId::MAIN), entry.revision());
        let latest_undone = entry.header.undoes.last().copied().unwrap_or_default();
        let waiting = Arc::make_mut(&mut self.0);
        waiting.retain(|earlier| earlier.scene != scene || earlier.since >= latest_undone);
        if waiting.len() == MAX_UNDOS {
            waiting.pop_front();
        }
        let since = undo;
        waiting.push_back(Waiting { undo, scene, since });
    }

    fn pop(&mut self, entry: &Entry) {
        let waiting = Arc::make_mut(&mut self.0);
        let place = entry.facts().find_map(|fact| match fact {
            Fact::Redone(redone) => waiting.iter().position(|it| it.undo == redone.undo),
            _ => None,
        });
        if let Some(redone) = place.and_then(|place| waiting.remove(place)) {
            for earlier in waiting.iter_mut().filter(|it| it.scene == redone.scene) {
                earlier.since = entry.revision();
            }
        }
    }

    /// The revision of the last undo in a scene that `is_meant`.
    pub fn last(&self, is_meant: impl Fn(SceneId) -> bool) -> Option<u64> {
        Some(self.0.iter().rfind(|it| is_meant(it.scene))?.undo)
    }
}
