//! The state at any revision, from the snapshot before it.

use std::collections::BTreeSet;
use std::sync::Arc;

use longbox_rules::Refusal;

use crate::faults;
use crate::heavy::compute;
use crate::history::replay::Replay;
use crate::history::{History, Pages};
use crate::state::State;

impl History {
    /// The state just after `revision`, which knows nothing of later undos. Snapshots that turn out
    /// to be missing are made on the way.
    pub async fn state_at(&self, revision: u64) -> Result<State, Refusal> {
        let start = self.snapshot_by(revision).await?;
        if let Some(state) = self.fold_on(start, BTreeSet::new(), revision).await? {
            return Ok(state);
        }
        let (start, void) = self.start_before_undone(revision).await?;
        (self.fold_on(start, void, revision).await?).ok_or_else(faults::internal)
    }

    /// Folds through `revision`, passing over `void` and whatever else it finds to be undone. `None`
    /// if it finds that too late.
    async fn fold_on(
        &self,
        start: State,
        void: BTreeSet<u64>,
        revision: u64,
    ) -> Result<Option<State>, Refusal> {
        let (reading, pages) = self.read_ahead(start.revision(), revision);
        let replay = Replay::new(start, void, self.snapshot_interval);
        tokio::join!(reading, self.fold_pages(replay, pages, revision)).1
    }

    async fn fold_pages(
        &self,
        mut replay: Replay,
        mut pages: Pages,
        revision: u64,
    ) -> Result<Option<State>, Refusal> {
        while let Some(page) = pages.recv().await {
            if !page?.into_iter().all(|commit| replay.read(commit)) {
                self.save_snapshots(replay.snapshots).await;
                return Ok(None);
            }
            let saving = self.save_snapshots(std::mem::take(&mut replay.snapshots));
            let folding = compute(move || replay.fold_toward(revision).map(|()| replay));
            replay = tokio::join!(folding, saving).0?;
        }
        self.save_snapshots(replay.snapshots).await;
        Ok(Some(replay.state))
    }

    /// Reads headers to learn what is undone by `revision`, and finds a snapshot before all of that.
    async fn start_before_undone(&self, revision: u64) -> Result<(State, BTreeSet<u64>), Refusal> {
        let mut void = BTreeSet::new();
        let before_all = |void: &BTreeSet<u64>| {
            void.first()
                .map_or(revision, |first| revision.min(first.saturating_sub(1)))
        };
        let mut unread = revision;
        loop {
            let start = self.snapshot_by(before_all(&void)).await?;
            void.extend(self.undone_by(start.revision(), unread).await?);
            unread = start.revision();
            if start.revision() <= before_all(&void) {
                return Ok((start, void));
            }
        }
    }

    /// What the commits after `after`, up to and including `through`, take back.
    async fn undone_by(&self, after: u64, through: u64) -> Result<Vec<u64>, Refusal> {
        let within = async |after, through| {
            let mut undone = Vec::new();
            self.headers(after, through, |header| undone.extend(header.undoes))
                .await?;
            Ok::<_, Refusal>(undone)
        };
        // Two readers, since each waits on a thread of the store's.
        let middle = after.midpoint(through);
        let (early, late) = tokio::try_join!(within(after, middle), within(middle, through))?;
        Ok([early, late].concat())
    }

    /// The latest sound snapshot at or before `revision`, or else the empty state.
    async fn snapshot_by(&self, revision: u64) -> Result<State, Refusal> {
        for count in (1..=revision / self.snapshot_interval).rev() {
            if let Some(state) = self.snapshot_at(count * self.snapshot_interval).await? {
                return Ok(state);
            }
        }
        Ok(State::empty(Arc::clone(&self.rules)))
    }

    /// The snapshot at a revision, if there is a sound one.
    pub async fn snapshot_at(&self, revision: u64) -> Result<Option<State>, Refusal> {
        let bytes = self.log.snapshot(self.id, revision).await;
        let Some(state) = bytes.and_then(|bytes| State::restore(&self.rules, &bytes)) else {
            return Ok(None);
        };
        // One left over from a log that has since been restored would be of another history.
        Ok((state.lasting.head == self.entry(revision).await?.link).then_some(state))
    }

    async fn save_snapshots(&self, states: Vec<State>) {
        for state in states {
            self.save_snapshot(&state).await;
        }
    }
}
