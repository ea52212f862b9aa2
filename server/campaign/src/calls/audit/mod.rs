//! The server's half of an audit: deciding every command again, with the dice that it had.
//!
//! Each core takes a [stretch] of the log, and the [findings] are drawn up from those in order.

mod changed_field;
mod findings;
mod likeness;
mod of_export;
mod recorded_dice;
mod stretch;
mod unworded;
mod verdict;

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::future::try_join_all;
use longbox_proto::v1::AuditResponse;
use longbox_rules::Refusal;
use tokio_stream::Stream;

use self::findings::Findings;
use self::stretch::Stretch;
use crate::state::State;
use crate::{Caller, Campaign};

/// How many snapshots apart stretches start. Thinning keeps those, however old they are.
const SNAPSHOTS_IN_A_STRETCH: u64 = 16;

impl Campaign {
    /// Decides each command up to a revision again (0 for all), reporting after each page.
    pub fn audit(
        &self,
        caller: &Caller,
        through: u64,
    ) -> Result<impl Stream<Item = Result<AuditResponse, Refusal>> + Send + use<>, Refusal> {
        let (present, auditor) = self.now(caller)?;
        let last_revision = if through == 0 {
            present.state.revision()
        } else {
            present.state.has_reached(through)?
        };
        let counted = self.usage.open_stream(caller)?;
        let (campaign, caller) = (self.clone(), caller.clone());
        let rules = Arc::clone(&self.history.rules);
        Ok(async_stream::try_stream! {
            let _counted = counted;
            let mut findings = Findings::new(auditor, rules.rules_revision, last_revision);
            let mut audit = Audit {
                stretches: VecDeque::new(),
                next_start: Some(State::empty(rules)),
                last_revision,
            };
            while !findings.has_failed() && !audit.is_over() {
                campaign.still_open_to(&caller)?;
                audit = audit.advance(&campaign, &caller).await?;
                let first = &mut audit.stretches[0];
                findings.read(std::mem::take(&mut first.judged));
                if let Some(fault) = first.fault.take().filter(|_| !findings.has_failed()) {
                    Err(fault)?;
                }
                yield findings.respond();
            }
        })
    }
}

struct Audit {
    /// Those that have been started, in order. Only the first is known to have started aright.
    stretches: VecDeque<Stretch>,
    /// The snapshot at the end of the last of those.
    next_start: Option<State>,
    last_revision: u64,
}

impl Audit {
    fn is_over(&self) -> bool {
        self.next_start.is_none() && self.stretches.len() == 1 && self.stretches[0].is_over()
    }

    /// Takes each stretch on by a page, side by side. Between calls it holds no thread.
    async fn advance(mut self, campaign: &Campaign, caller: &Caller) -> Result<Self, Refusal> {
        let is_handing_over = self.stretches.front().is_some_and(Stretch::is_over);
        if is_handing_over || self.stretches.is_empty() {
            let plan = async move |campaign: &Campaign, _: &Caller| Ok(self.plan(campaign).await);
            self = campaign.heavy(caller, plan).await?;
        }
        let advance = async |stretch: Stretch| {
            if stretch.is_over() {
                return Ok(stretch);
            }
            let page = async |campaign: &Campaign, _: &Caller| Ok(stretch.advance(campaign).await);
            campaign.heavy(caller, page).await
        };
        self.stretches = (try_join_all(self.stretches.into_iter().map(advance)).await?).into();
        Ok(self)
    }

    /// Puts a new first stretch in place of any that is over, and starts one for each core that is free.
    async fn plan(mut self, campaign: &Campaign) -> Self {
        let over = self.stretches.pop_front();
        while self.stretches.len() < campaign.heavy_reads.cores.count
            && let Some(start) = self.next_start.take()
        {
            self.next_start = self.snapshot_after(start.revision(), campaign).await;
            let end = (self.next_start.as_ref()).map_or(self.last_revision, State::revision);
            self.stretches.push_back(Stretch::new(start, end));
        }
        if let Some(over) = over
            && let Some(next) = self.stretches.pop_front()
        {
            self.stretches.push_front(next.after(over));
        }
        self
    }

    /// The next that a stretch can start from. Damage is left for the stretch that comes to it.
    async fn snapshot_after(&self, revision: u64, campaign: &Campaign) -> Option<State> {
        let length = campaign.history.snapshot_interval * SNAPSHOTS_IN_A_STRETCH;
        let starts = (revision / length + 1..).map(|count| count * length);
        for start in starts.take_while(|&start| start < self.last_revision) {
            if let Ok(Some(state)) = campaign.history.snapshot_at(start).await {
                return Some(state);
            }
        }
        None
    }
}
