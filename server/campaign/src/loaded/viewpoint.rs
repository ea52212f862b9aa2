//! Looking at a campaign as it was, and as someone else saw it.

use longbox_proto::v1::Viewpoint;
use longbox_proto::v1::viewpoint::Moment;
use longbox_rules::{Refusal, Viewer};
use prost_types::Timestamp;

use crate::state::{State, instant};
use crate::{Caller, Campaign};

/// Any view of a table with no more characters than this takes a few milliseconds at most.
const SMALL_TABLE: usize = 32;

impl Campaign {
    /// Reads something off the state at a viewpoint. It is a heavy read, unless that is the present
    /// and the table is small.
    pub(crate) async fn view<T: Send + 'static>(
        &self,
        caller: &Caller,
        viewpoint: Option<Viewpoint>,
        read: impl FnOnce(&State, &Viewer) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let is_light = viewpoint.as_ref().is_none_or(|it| it.moment.is_none())
            && self.present().state.is_small();
        let read = async |campaign: &Self, caller: &Caller| {
            let (state, viewer) = campaign.look(caller, viewpoint).await?;
            read(&state, &viewer)
        };
        if is_light {
            read(self, caller).await
        } else {
            self.heavy(caller, read).await
        }
    }

    /// The state at a viewpoint, and the seat to see it from. The past takes folding, so this is for
    /// use within a heavy read.
    pub(crate) async fn look(
        &self,
        caller: &Caller,
        viewpoint: Option<Viewpoint>,
    ) -> Result<(State, Viewer), Refusal> {
        let (present, own) = self.now(caller)?;
        let (now, viewpoint) = (&present.state, viewpoint.unwrap_or_default());
        let revision = match viewpoint.moment {
            None => now.revision(),
            Some(Moment::Revision(revision)) => now.has_reached(revision)?,
            Some(Moment::Time(time)) => self.revision_at(time, now.revision()).await?,
            Some(Moment::Bookmark(name)) => now.bookmark(&name)?,
        };
        let mut then = if revision == now.revision() {
            now.clone()
        } else {
            self.history.state_at(revision).await?
        };
        let viewer = now.stand_in_then(&then, own, &viewpoint.seat)?;
        let scene = then.table.scene_meant(&viewpoint.scene, &viewer)?;
        then.table.show(scene);
        Ok((then, viewer))
    }

    /// The last revision made by `time`.
    async fn revision_at(&self, time: Timestamp, head: u64) -> Result<u64, Refusal> {
        let (mut made, mut not_yet) = (0, head + 1);
        while made + 1 < not_yet {
            let middle = made.midpoint(not_yet);
            let at = self
                .history
                .entry(middle)
                .await?
                .header
                .time
                .unwrap_or_default();
            if instant(&at) <= instant(&time) {
                made = middle;
            } else {
                not_yet = middle;
            }
        }
        if made == 0 {
            let hint = "`longbox log --verbose` shows the time of each commit.";
            return Err(Refusal::bad_value(
                "The campaign had not begun by then.",
                hint,
            ));
        }
        Ok(made)
    }
}

impl State {
    /// Whether a view of it is too light to need a heavy read.
    pub(crate) fn is_small(&self) -> bool {
        self.table.cast().everyone().nth(SMALL_TABLE).is_none()
    }

    /// The name means whoever has it now, with the ties that they had then if they were there.
    pub(crate) fn stand_in_then(
        &self,
        then: &Self,
        own: Viewer,
        seat: &str,
    ) -> Result<Viewer, Refusal> {
        match self.stand_in(own.clone(), seat) {
            Ok(other) if other != own => {
                let seat = then.lasting.seats.get(other.seat);
                Ok(seat.map_or(other, |seat| then.viewer_of(seat)))
            }
            Ok(own) => Ok(own),
            Err(_) => then.stand_in(own, seat),
        }
    }
}
