//! What an undo would take back, so that a button can say so.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Commit, Undo};
use longbox_rules::Refusal;

use crate::{Caller, Campaign};

/// The latest thing that could be taken back.
pub struct Undoable {
    /// Its first commit, as the caller sees it.
    pub commit: Commit,
    /// It is an action with its answers, as `undo --action` takes. Otherwise it is one answer, and someone
    /// else's action lies between that and what it answers.
    pub is_whole_action: bool,
}

impl Campaign {
    /// `None` if there is nothing that the caller could undo in the scene.
    pub async fn next_undo(
        &self,
        caller: &Caller,
        scene: &str,
    ) -> Result<Option<Undoable>, Refusal> {
        let (present, viewer) = self.now(caller)?;
        let (state, whole_action) = (&present.state, true);
        let undo = Undo {
            whole_action,
            ..Undo::default()
        };
        let revisions = (state.referee_there(&viewer, scene, "undo"))
            .and_then(|()| state.to_undo(&viewer, &undo, scene));
        let mut entries = Vec::new();
        for revision in revisions.unwrap_or_default() {
            entries.extend(self.entries(revision - 1, revision).await?);
        }
        let is_whole_action = entries
            .iter()
            .skip(1)
            .all(|it| matches!(it.action(), Some(Action::Answer(_))));
        let named = if is_whole_action {
            entries.first()
        } else {
            entries.last()
        };
        Ok(named.map(|entry| Undoable {
            commit: entry.seen_by(&viewer, state),
            is_whole_action,
        }))
    }
}
