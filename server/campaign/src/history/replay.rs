//! Folding a stretch of the log, knowing beforehand what will be undone.

use std::collections::BTreeSet;

use longbox_ledger::Sealed;
use longbox_rules::Refusal;

use crate::faults;
use crate::heavy::checkpoint;
use crate::history::History;
use crate::state::State;
use crate::state::entry::Entry;

pub(crate) struct Replay {
    pub state: State,
    /// The states passed on the way that are worth keeping.
    pub snapshots: Vec<State>,
    void: BTreeSet<u64>,
    /// Passed over ahead of their undo. While there are any, `state` is not that of its revision.
    ahead: BTreeSet<u64>,
    history: History,
}

impl Replay {
    pub fn new(state: State, void: BTreeSet<u64>, history: History) -> Self {
        Self {
            state,
            snapshots: Vec::new(),
            void,
            ahead: BTreeSet::new(),
            history,
        }
    }

    /// Each commit is opened, folded and dropped in turn, so that it stays in the processor's cache.
    pub fn fold(mut self, page: Vec<Sealed>) -> Result<Self, Refusal> {
        for sealed in page {
            checkpoint()?;
            let revision = self.state.revision() + 1;
            let entry = Entry::open(&sealed).map_err(|fault| faults::stored(revision, &fault))?;
            if self.void.contains(&revision) {
                self.ahead.insert(revision);
                self.state.pass_over(&entry)?;
            } else {
                self.state.apply(&entry)?;
            }
            for undone in &entry.header.undoes {
                self.ahead.remove(undone);
            }
            if self.ahead.is_empty() && self.history.wants_snapshot(&self.state) {
                self.snapshots.push(self.state.clone());
            }
        }
        Ok(self)
    }
}
