//! The table without what has been undone.
//!
//! No event is ever reversed. The fold starts from a snapshot before the undone commits, and leaves
//! them out. Few of them are even read, so an undo costs no more for those that came before it.

use std::collections::BTreeSet;

use longbox_rules::Refusal;

use crate::history::History;
use crate::state::entry::Entry;
use crate::state::{Lasting, Play, State};

/// Reading this many needless commits costs less than asking the store again.
const GAP: u64 = 16;

impl History {
    /// A state's play, were the next commit to take some back. All its own must be durable.
    pub async fn play_without(&self, state: &State, revisions: &[u64]) -> Result<Play, Refusal> {
        let mut later = state.lasting.clone();
        later.note_undone(revisions, state.revision() + 1);
        self.play_at(state.revision(), &later).await
    }

    /// The play just after `revision`, without any commit that is undone in `later`.
    pub async fn play_at(&self, revision: u64, later: &Lasting) -> Result<Play, Refusal> {
        let start = self.clean_start(revision, later);
        let mut play = self.state_at(start).await?.into_play();
        // An undo holds nothing for the table, unless it is part of an amendment.
        let undos = later.undone.range(start..).map(|(_, by)| *by);
        let undos = BTreeSet::from_iter(undos.filter(|by| !later.amendments.contains(by)));
        let is_undone = |revision| later.undone.contains_key(&revision);
        let counts = |&revision: &u64| {
            later.ids_given.are_in(revision) || !(is_undone(revision) || undos.contains(&revision))
        };
        let wanted = Vec::from_iter((start + 1..=revision).filter(counts));
        for near in wanted.chunk_by(|one, next| next - one <= GAP) {
            let (first, last) = (near[0], near[near.len() - 1]);
            let fold = |entry: &Entry| play.fold(entry, is_undone(entry.revision()));
            self.each_entry(first - 1, last, revision, fold).await?;
        }
        Ok(play)
    }

    /// The latest snapshot's revision, up to `revision`, at which nothing was still to be undone.
    fn clean_start(&self, revision: u64, later: &Lasting) -> u64 {
        let snapshot_by = |revision| revision - revision % self.snapshot_interval;
        let mut start = snapshot_by(revision);
        for (&undone, &by) in later.undone.range(..=start).rev() {
            if undone <= start && by > start {
                start = snapshot_by(undone.saturating_sub(1));
            }
        }
        start
    }
}
