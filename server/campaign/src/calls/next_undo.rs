//! What an undo would take back, so that a button can say so.

use longbox_proto::v1::{Commit, Undo};
use longbox_rules::Refusal;

use crate::{Caller, Campaign};

impl Campaign {
    /// The commit that began the action which `undo --action` would take back in a scene, as the caller
    /// sees it. `None` if there is nothing that the caller could undo there.
    pub async fn next_undo(&self, caller: &Caller, scene: &str) -> Result<Option<Commit>, Refusal> {
        let (present, viewer) = self.now(caller)?;
        let (state, whole_action) = (&present.state, true);
        let undo = Undo {
            whole_action,
            ..Undo::default()
        };
        let revisions = (state.referee_there(&viewer, scene, "undo"))
            .and_then(|()| state.to_undo(&viewer, &undo, scene));
        let Some(&first) = revisions.iter().flatten().next() else {
            return Ok(None);
        };
        let entries = self.entries(first - 1, first).await?;
        Ok(entries.first().map(|entry| entry.seen_by(&viewer, state)))
    }
}
