//! A subscriber is a cursor over the log.
//!
//! Catching up and following are one loop, which runs only when the reader asks for more. So a slow
//! reader holds one page at most, and delays nobody.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use longbox_ledger::Link;
use longbox_proto::v1::{Cursor, SubscribeRequest};
use longbox_rules::{Reason, Refusal, Viewer};
use tokio::time::{Instant, sleep_until};
use tokio_stream::Stream;

use crate::calls::filter::Filter;
use crate::heavy::checkpoint;
use crate::loaded::owner::Present;
use crate::state::State;
use crate::state::entry::Entry;
use crate::{Caller, Campaign, Seen, faults};

const HEARTBEAT: Duration = Duration::from_secs(15);

/// What a subscriber is sent.
#[derive(Clone, Debug)]
pub enum Update {
    /// The next commit.
    Commit(Arc<Seen>),
    /// All that there was at the start has been sent.
    CaughtUp(Cursor),
    /// Nothing has been sent for a while.
    Heartbeat(Cursor),
}

/// A commit's link, and what to send unless the filter drops it.
type Sifted = (Link, Option<Arc<Seen>>);

fn sift(entry: &Entry, viewer: &Viewer, now: &State, filter: &Filter) -> Sifted {
    // What an undo takes back may have passed the filter, so the reader must hear of it.
    let is_sent = |seen: &Arc<Seen>| filter.passes(&seen.commit) || !entry.header.undoes.is_empty();
    (
        entry.link,
        Some(entry.shared_with(viewer, now)).filter(is_sent),
    )
}

struct Subscription {
    campaign: Campaign,
    caller: Caller,
    as_seat: String,
    filter: Arc<Filter>,
    /// The commits after the cursor that have been read already.
    ready: VecDeque<Sifted>,
    /// Whose eyes those were read with.
    viewer: Viewer,
    /// The last commit sent or passed over.
    cursor: Link,
    /// The head at the start, until `caught_up` has been sent.
    catching_up_to: Option<u64>,
}

impl Campaign {
    /// Follows the log. The stream never ends without an error.
    pub async fn subscribe(
        &self,
        caller: &Caller,
        request: SubscribeRequest,
    ) -> Result<impl Stream<Item = Result<Update, Refusal>> + Send + use<>, Refusal> {
        let (present, own) = self.now(caller)?;
        let viewer = present.state.stand_in(own, &request.as_seat)?;
        let head = present.state.lasting.head;
        let cursor = match present
            .state
            .has_reached(request.after_revision.unwrap_or(head.revision))?
        {
            0 => Link::default(),
            revision if revision == head.revision => head,
            revision => self.history.entry(revision).await?.link,
        };
        if !request.after_hash.is_empty() && request.after_hash.parse() != Ok(cursor.hash) {
            return Err(Refusal::new(
                Reason::HistoryDiffers,
                format!(
                    "Revision {} has another hash here, so this is not the log you were following.",
                    cursor.revision
                ),
                "Check the campaign's name; if the server was restored, follow it again from the start.",
            ));
        }
        let mut subscription = Subscription {
            campaign: self.clone(),
            caller: caller.clone(),
            as_seat: request.as_seat,
            filter: Arc::new(Filter::resolve(request.filter, &present.state, &viewer)?),
            ready: VecDeque::new(),
            viewer,
            cursor,
            catching_up_to: Some(head.revision),
        };
        let counted = (self.usage.open_stream(caller)?, self.followers.join());
        Ok(async_stream::try_stream! {
            let _counted = counted;
            loop {
                yield subscription.next().await?;
            }
        })
    }
}

impl Subscription {
    async fn next(&mut self) -> Result<Update, Refusal> {
        let heartbeat_due = Instant::now() + HEARTBEAT;
        loop {
            // Marked as seen before the state is read, so a commit in between still wakes us.
            self.campaign.watching.mark_unchanged();
            // Asked afresh for every commit, because a seat can change or be revoked.
            let (present, own) = self.campaign.still_open_to(&self.caller)?;
            let viewer = present.state.stand_in(own, &self.as_seat)?;
            if self
                .catching_up_to
                .take_if(|head| *head == self.cursor.revision)
                .is_some()
            {
                return Ok(Update::CaughtUp(self.cursor()));
            }
            if Instant::now() >= heartbeat_due {
                return Ok(Update::Heartbeat(self.cursor()));
            }
            // Only durable commits are published, so a crash cannot take one back.
            if self.cursor.revision < present.state.revision() {
                let seen;
                (self.cursor, seen) = self.next_commit(present, viewer).await?;
                match seen {
                    Some(seen) => return Ok(Update::Commit(seen)),
                    None => continue,
                }
            }
            drop(present);
            tokio::select! {
                changed = self.campaign.watching.changed() => changed.map_err(|_| faults::shutting_down())?,
                () = sleep_until(heartbeat_due) => {}
                () = self.campaign.closing.cancelled() => {}
            }
        }
    }

    /// The commit after the cursor. One who has fallen behind catches up by heavy reads.
    async fn next_commit(
        &mut self,
        present: Arc<Present>,
        viewer: Viewer,
    ) -> Result<Sifted, Refusal> {
        if viewer != self.viewer {
            self.viewer = viewer;
            self.ready.clear();
        }
        if let Some(sifted) = self.ready.pop_front() {
            return Ok(sifted);
        }
        let after = self.cursor.revision;
        if let Some([entry]) = present.recent.between(after, after + 1) {
            return Ok(sift(entry, &self.viewer, &present.state, &self.filter));
        }
        let (viewer, filter) = (self.viewer.clone(), Arc::clone(&self.filter));
        let read = async move |campaign: &Campaign, _: &Caller| {
            let page = campaign
                .history
                .page(after, present.state.revision())
                .await?;
            let sifted =
                |entry| checkpoint().map(|()| sift(entry, &viewer, &present.state, &filter));
            page.iter().map(sifted).collect()
        };
        self.ready = self.campaign.heavy(&self.caller, read).await?;
        self.ready.pop_front().ok_or_else(faults::internal)
    }

    fn cursor(&self) -> Cursor {
        Cursor {
            revision: self.cursor.revision,
            hash: self.cursor.hash.to_string(),
        }
    }
}
