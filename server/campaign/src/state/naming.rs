//! The revisions and the seats that a caller may name.

use longbox_rules::{Reason, Refusal, Viewer, names};

use crate::state::State;

impl State {
    pub(crate) fn has_reached(&self, revision: u64) -> Result<u64, Refusal> {
        let head = self.revision();
        if revision <= head {
            return Ok(revision);
        }
        let message = format!("The campaign has no revision {revision}; its latest is {head}.");
        let hint = "Give an earlier one, or check that this is the campaign you mean.";
        Err(Refusal::new(Reason::FutureRevision, message, hint).with("revision", head))
    }

    /// The viewer that `own` asks to see as; `own` itself if `seat` is empty.
    pub(crate) fn stand_in(&self, own: Viewer, seat: &str) -> Result<Viewer, Refusal> {
        if seat.is_empty() || names::fold(seat) == names::fold(&own.name) {
            return Ok(own);
        }
        // A scene's referee and a bridge need this for what they post or put on a stream.
        let posts = !own.scenes.is_empty() || self.lasting.seats.is_bridge(own.seat);
        if posts && names::fold(seat) == Viewer::spectator().name {
            return Ok(Viewer::spectator());
        }
        own.referee_only("see the table as someone else")?;
        let mut unseated = [Viewer::spectator(), Viewer::admin()].into_iter();
        match unseated.find(|viewer| viewer.name == names::fold(seat)) {
            Some(viewer) => Ok(viewer),
            None => Ok(self.viewer_of(self.lasting.seats.meant(seat)?)),
        }
    }

    pub(crate) fn bookmark(&self, name: &str) -> Result<u64, Refusal> {
        names::pick(
            "bookmark",
            name,
            self.lasting
                .bookmarks
                .iter()
                .map(|mark| (&mark.name, mark.revision)),
        )
    }
}
