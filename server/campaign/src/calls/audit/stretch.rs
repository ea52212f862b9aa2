//! A stretch of the log whose commands are decided again on one core.
//!
//! All but the first start from a snapshot, on trust. What one finds counts only once the stretch
//! before it has ended in that very state.

use longbox_ledger::{Link, Sealed};
use longbox_rules::Refusal;

use super::verdict::Verdict;
use crate::heavy::checkpoint;
use crate::history::records;
use crate::state::State;
use crate::state::entry::{Entry, Words};
use crate::{Campaign, faults};

pub struct Stretch {
    start: State,
    state: State,
    /// The revision at which it stops.
    pub end: u64,
    /// In order, less those that have been reported.
    pub judged: Vec<Judged>,
    /// What stopped it after the last of those.
    pub fault: Option<Refusal>,
}

/// A commit whose command has been decided again.
pub struct Judged {
    pub link: Link,
    pub rules_revision: u32,
    pub verdict: Verdict,
}

impl Stretch {
    pub fn new(start: State, end: u64) -> Self {
        Self {
            state: start.clone(),
            start,
            end,
            judged: Vec::new(),
            fault: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.state.revision() >= self.end || self.fault.is_some()
    }

    /// Takes over from a stretch that has reached its end, starting again if that has proved it wrong.
    pub fn after(self, before: Self) -> Self {
        if self.start.snapshot() == before.state.snapshot() {
            return self;
        }
        let revision = before.end;
        tracing::warn!(revision, "a snapshot is not what the log gives");
        Self::new(before.state, self.end)
    }

    /// Goes on by a page of the log.
    pub async fn advance(mut self, campaign: &Campaign) -> Self {
        self.fault = self.judge_page(campaign).await.err();
        self
    }

    async fn judge_page(&mut self, campaign: &Campaign) -> Result<(), Refusal> {
        let (history, state) = (&campaign.history, &mut self.state);
        let mut spare = Vec::new();
        for bytes in records(&*history.log, history.id, state.revision(), self.end).await? {
            checkpoint()?;
            let entry = Sealed::decode(bytes)
                .and_then(|sealed| Entry::open_over(&sealed, spare, Words::Copied))
                .map_err(|fault| faults::stored(state.revision() + 1, &fault))?;
            self.judged.push(Judged {
                link: entry.link,
                rules_revision: entry.header.rules_revision,
                verdict: campaign.decide_again(state, &entry).await?,
            });
            history.advance(state, &entry).await?;
            spare = entry.told;
        }
        Ok(())
    }
}
