//! Folding a stretch of the log, knowing beforehand what will be undone.

use std::collections::{BTreeSet, VecDeque};

use longbox_proto::v1::Header;
use longbox_rules::Refusal;

use crate::state::State;
use crate::state::entry::Entry;

/// How far a fold stays behind its reading, in stored bytes: some 250 commits of a fight.
const LOOKAHEAD_BYTES: usize = 512 * 1024;

pub(crate) struct Replay {
    pub state: State,
    /// The states passed on the way that are worth keeping.
    pub snapshots: Vec<State>,
    /// All that is known to be undone.
    void: BTreeSet<u64>,
    /// Passed over ahead of their undo. While there are any, `state` is not that of its revision.
    ahead: BTreeSet<u64>,
    snapshot_interval: u64,
}

impl Replay {
    pub fn new(state: State, void: BTreeSet<u64>, snapshot_interval: u64) -> Self {
        Self {
            state,
            snapshots: Vec::new(),
            void,
            ahead: BTreeSet::new(),
            snapshot_interval,
        }
    }

    /// Learns what a commit that is still to come takes back. False if that has been folded already,
    /// and then the replay is of no more use.
    #[must_use]
    pub fn foresee(&mut self, header: &Header) -> bool {
        let folded = self.state.revision();
        (header.undoes.iter()).all(|&undone| !self.void.insert(undone) || undone > folded)
    }

    /// Folds in the next commit, which has been foreseen.
    pub fn fold(&mut self, entry: &Entry) -> Result<(), Refusal> {
        let revision = self.state.revision() + 1;
        if self.void.contains(&revision) {
            self.ahead.insert(revision);
            self.state.pass_over(entry)?;
        } else {
            self.state.apply(entry)?;
        }
        for undone in &entry.header.undoes {
            self.ahead.remove(undone);
        }
        if self.ahead.is_empty() && revision.is_multiple_of(self.snapshot_interval) {
            self.snapshots.push(self.state.clone());
        }
        Ok(())
    }
}

/// The commits that have been foreseen, and wait to be folded. Most undos come soon after what they
/// take back, so a short wait spares reading the log twice.
pub(crate) struct Lookahead<T> {
    waiting: VecDeque<(T, usize)>,
    bytes: usize,
}

impl<T> Lookahead<T> {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            bytes: 0,
        }
    }

    pub fn push(&mut self, commit: T, bytes: usize) {
        self.waiting.push_back((commit, bytes));
        self.bytes += bytes;
    }

    /// The oldest, if enough has come after it or nothing more will.
    pub fn pop(&mut self, is_complete: bool) -> Option<T> {
        let has_waited = |(_, bytes): &mut (T, usize)| self.bytes - *bytes >= LOOKAHEAD_BYTES;
        let (commit, bytes) = (self.waiting).pop_front_if(|it| is_complete || has_waited(it))?;
        self.bytes -= bytes;
        Some(commit)
    }
}
