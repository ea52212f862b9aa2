//! Waking each campaign when a reminder or a deadline is due, whether or not it is loaded.
//!
//! The store's alarms say only when to look. The log says what is due, so an alarm that rings early,
//! twice or on several servers does no harm.

use std::time::Duration;

use futures_util::future::join_all;
use longbox_rules::{Reason, Refusal};
use longbox_store::LogId;

use crate::state::State;
use crate::state::clocks::Moment;
use crate::{Library, faults};

/// How many campaigns are woken at once.
const AT_ONCE: usize = 16;

/// The longest sleep. A timer stands still while a laptop is shut, and the clock does not.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

/// The same, where another server may set an alarm and then die; and the wait after the store fails.
const POLL: Duration = Duration::from_secs(1);

/// How long a campaign that cannot be woken is left, so that it holds up no other.
const SNOOZE: Duration = Duration::from_secs(60);

impl Library {
    /// Logs reminders and deadlines as they come due, for as long as it is polled.
    pub async fn keep_time(&self) {
        let longest = if self.log.is_shared() {
            POLL
        } else {
            LONGEST_SLEEP
        };
        loop {
            // The store has logged whatever went wrong.
            let next = self.ring_alarms().await.unwrap_or(Some(POLL));
            let sleep = next.map_or(longest, |next| next.min(longest));
            let _ = tokio::time::timeout(sleep, self.timekeeper.notified()).await;
        }
    }

    /// Logs all that is due by now, and says how long it is until the next alarm, if there is one.
    pub async fn ring_alarms(&self) -> Result<Option<Duration>, Refusal> {
        while self.is_writable() {
            let alarms = self.log.alarms(AT_ONCE).await.map_err(faults::store)?;
            let now = Moment::from(self.options.outside.now());
            let due = Vec::from_iter(alarms.iter().filter(|alarm| Moment(alarm.due) <= now));
            if due.is_empty() {
                return Ok(alarms.first().map(|next| now.until(Moment(next.due))));
            }
            let rung = join_all(due.iter().map(|alarm| self.ring(alarm.id, now))).await;
            rung.into_iter().collect::<Result<(), _>>()?;
        }
        Ok(None)
    }

    /// Wakes one campaign, and sets its next alarm.
    async fn ring(&self, id: LogId, now: Moment) -> Result<(), Refusal> {
        let was_loaded = self.shelves.has(id);
        let woken = self.wake(id, now).await;
        // Or an outage would end with every campaign in memory.
        if !was_loaded {
            self.shelves.put_back(id);
        }
        let (revision, due) = match woken {
            Ok(Some(state)) => (state.revision(), state.alarm()),
            Ok(None) => (u64::MAX, None),
            Err(refusal) if refusal.reason == Reason::StoreUnavailable => return Err(refusal),
            Err(refusal) => {
                tracing::error!(log = %id, %refusal, "cannot keep a campaign's deadlines; trying again in a minute");
                let head = self.log.head(id).await.map_err(faults::store)?;
                (head, Some(now.plus(SNOOZE)))
            }
        };
        let set = self.log.set_alarm(id, revision, due.map(|due| due.0));
        set.await.map_err(faults::store)
    }

    /// A campaign's state once nothing is due in it; `None` if it has been deleted.
    async fn wake(&self, id: LogId, now: Moment) -> Result<Option<State>, Refusal> {
        if !self.log.is_listed(id).await.map_err(faults::store)? {
            return Ok(None);
        }
        if !self.shelves.has(id) {
            let (_, state) = self.read_to_head(id).await?;
            if state.due_at(now).is_none() {
                return Ok(Some(state));
            }
        }
        let campaign = self.load(id).await?;
        campaign.keep_time().await?;
        Ok(Some(campaign.present().state.clone()))
    }
}
