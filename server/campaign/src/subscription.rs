//! A subscriber is a cursor over the log.
//!
//! Catching up and following are one loop, which runs only when the reader asks for more. So a slow
//! reader holds one page at most, and delays nobody.

use std::sync::Arc;
use std::time::Duration;

use longbox_ledger::Link;
use longbox_proto::v1::{Cursor, SubscribeRequest};
use longbox_rules::{Reason, Refusal};
use tokio::time::{Instant, sleep_until};
use tokio_stream::Stream;

use crate::filter::Filter;
use crate::listing::Walk;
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

struct Subscription {
    campaign: Campaign,
    caller: Caller,
    as_seat: String,
    filter: Filter,
    walk: Walk,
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
        let head = present.state.standing.head;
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
            filter: Filter::resolve(request.filter, &present.state, &viewer)?,
            walk: Walk::new(cursor.revision, head.revision, false),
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
            self.walk.through = present.state.revision();
            if let Some(entry) = self.walk.next(&self.campaign).await? {
                self.cursor = entry.link;
                let seen = entry.shared_with(&viewer, &present.state);
                // What an undo takes back may have passed the filter, so the reader must hear of it.
                if self.filter.passes(&seen.commit) || !entry.header.undoes.is_empty() {
                    return Ok(Update::Commit(seen));
                }
                continue;
            }
            drop(present);
            tokio::select! {
                changed = self.campaign.watching.changed() => changed.map_err(|_| faults::shutting_down())?,
                () = sleep_until(heartbeat_due) => {}
                () = self.campaign.closing.cancelled() => {}
            }
        }
    }

    fn cursor(&self) -> Cursor {
        Cursor {
            revision: self.cursor.revision,
            hash: self.cursor.hash.to_string(),
        }
    }
}
