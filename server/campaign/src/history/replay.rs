//! Folding a stretch of the log, passing over what will be undone.
//!
//! Most undos come soon after what they take back. So the fold stays a little behind the reading,
//! and the log is seldom read twice.

use std::collections::{BTreeSet, VecDeque};

use longbox_ledger::Hashed;
use longbox_rules::{Refusal, Told};

use crate::faults;
use crate::heavy::checkpoint;
use crate::state::State;
use crate::state::entry::{Entry, Words};

/// How far the fold stays behind, in stored bytes: some 250 commits of a fight.
const LOOKAHEAD_BYTES: usize = 512 * 1024;

pub(crate) struct Replay {
    pub state: State,
    /// The states passed on the way that are worth keeping.
    pub snapshots: Vec<State>,
    /// Read, and not yet folded.
    waiting: VecDeque<Hashed>,
    waiting_bytes: usize,
    /// All that is known to be undone.
    void: BTreeSet<u64>,
    /// Passed over ahead of their undo. While there are any, `state` is not that of its revision.
    ahead: BTreeSet<u64>,
    snapshot_interval: u64,
    /// The last commit's events, whose room the next will take.
    spare: Vec<Told>,
}

impl Replay {
    pub fn new(state: State, void: BTreeSet<u64>, snapshot_interval: u64) -> Self {
        Self {
            state,
            snapshots: Vec::new(),
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            void,
            ahead: BTreeSet::new(),
            snapshot_interval,
            spare: Vec::new(),
        }
    }

    /// Takes the next commit. False if that undoes one which has been folded already, and then the
    /// replay is of no more use.
    #[must_use]
    pub fn read(&mut self, commit: Hashed) -> bool {
        let folded = self.state.revision();
        let is_in_time = |&undone: &u64| !self.void.insert(undone) || undone > folded;
        let is_in_time = commit.undoes.iter().all(is_in_time);
        self.waiting_bytes += commit.size();
        self.waiting.push_back(commit);
        is_in_time
    }

    /// Folds what has waited long enough, or all that is left once `last` has been read.
    pub fn fold_toward(&mut self, last: u64) -> Result<(), Refusal> {
        let is_all_read = self.state.revision() + self.waiting.len() as u64 == last;
        while let Some(commit) = (self.waiting)
            .pop_front_if(|next| is_all_read || self.waiting_bytes - next.size() >= LOOKAHEAD_BYTES)
        {
            checkpoint()?;
            self.waiting_bytes -= commit.size();
            self.fold(&commit)?;
        }
        Ok(())
    }

    fn fold(&mut self, commit: &Hashed) -> Result<(), Refusal> {
        let (revision, spare) = (self.state.revision() + 1, std::mem::take(&mut self.spare));
        let entry =
            (commit.sealed()).and_then(|sealed| Entry::open_over(&sealed, spare, Words::LeftOut));
        let entry = entry.map_err(|fault| faults::stored(revision, &fault))?;
        if self.void.contains(&revision) {
            self.ahead.insert(revision);
            self.state.pass_over(&entry)?;
        } else {
            self.state.apply(&entry)?;
        }
        for undone in &entry.header.undoes {
            self.ahead.remove(undone);
        }
        if self.ahead.is_empty() && revision.is_multiple_of(self.snapshot_interval) {
            self.snapshots.push(self.state.clone());
        }
        self.spare = entry.told;
        Ok(())
    }
}
