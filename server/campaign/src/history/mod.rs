//! Reading one campaign's log, and folding it into its state at any revision.

mod folding;
pub(crate) mod pictures;
pub(crate) mod replay;
mod rewind;
mod thinning;

use std::sync::Arc;

use bytes::Bytes;
use longbox_ledger::{Hashed, Link, Sealed};
use longbox_proto::v1::Header;
use longbox_rules::{Refusal, Ruleset};
use longbox_store::{Log, LogId};
use tokio::sync::mpsc;

use crate::faults;
use crate::heavy::{checkpoint, compute};
use crate::state::State;
use crate::state::entry::Entry;

/// How much of the log is held at once.
pub(crate) const PAGE_BYTES: usize = 256 * 1024;

/// During play, snapshots are one interval apart for about every so many characters.
const SNAPSHOT_CAST: usize = 128;

/// The pages of [`History::read_ahead`]. None follows a refusal.
pub(crate) type Pages = mpsc::Receiver<Result<Vec<Hashed>, Refusal>>;

#[derive(Clone)]
pub(crate) struct History {
    pub log: Arc<dyn Log>,
    pub id: LogId,
    pub rules: Arc<Ruleset>,
    /// Snapshots are taken at multiples of this, so that one is found without a search.
    pub snapshot_interval: u64,
}

/// At least one stored record after `after`, and none past `through`, which the log has reached.
pub(crate) async fn records(
    log: &dyn Log,
    id: LogId,
    after: u64,
    through: u64,
) -> Result<Vec<Bytes>, Refusal> {
    let records = log
        .read(id, after, through, PAGE_BYTES)
        .await
        .map_err(|error| faults::reading(after, through, error))?;
    if records.is_empty() {
        return Err(faults::damaged(format!(
            "Revision {} is missing.",
            after + 1
        )));
    }
    Ok(records)
}

impl History {
    pub fn pictures(&self) -> pictures::StoredPictures {
        pictures::StoredPictures::of(&self.log, self.id)
    }

    /// At least one commit after `after`, and none past `through`.
    pub async fn page(&self, after: u64, through: u64) -> Result<Vec<Entry>, Refusal> {
        let records = records(&*self.log, self.id, after, through).await?;
        (after + 1..)
            .zip(records)
            .map(|(revision, bytes)| Entry::decode(revision, bytes))
            .collect()
    }

    pub async fn entry(&self, revision: u64) -> Result<Entry, Refusal> {
        Ok(self.page(revision - 1, revision).await?.swap_remove(0))
    }

    /// Whether the log has this very commit.
    pub async fn holds(&self, link: Link) -> Result<bool, Refusal> {
        let head = self.log.head(self.id).await.map_err(faults::store)?;
        Ok((1..=head).contains(&link.revision) && self.entry(link.revision).await?.link == link)
    }

    /// Shows `visit` every commit after `after`, up to and including `through`. Only the next commit
    /// can show that one is damaged, so one more is read if that is not past `head`.
    pub async fn each_entry(
        &self,
        after: u64,
        through: u64,
        head: u64,
        mut visit: impl FnMut(&Entry) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (mut revision, mut previous, last) = (after, None::<Link>, head.min(through + 1));
        while revision < last {
            for bytes in records(&*self.log, self.id, revision, last).await? {
                checkpoint()?;
                revision += 1;
                let entry = Entry::decode(revision, bytes)?;
                if let Some(link) = previous.replace(entry.link) {
                    (link.leads_to(&entry.header))
                        .map_err(|fault| faults::stored(revision, &fault))?;
                }
                if revision <= through {
                    visit(&entry)?;
                }
            }
        }
        Ok(())
    }

    /// Shows `visit` the header of every commit after `after`, up to and including `through`.
    pub async fn headers(
        &self,
        mut after: u64,
        through: u64,
        mut visit: impl FnMut(Header),
    ) -> Result<(), Refusal> {
        while after < through {
            for bytes in records(&*self.log, self.id, after, through).await? {
                after += 1;
                visit(Sealed::decode_header(bytes).map_err(|fault| faults::stored(after, &fault))?);
            }
        }
        Ok(())
    }

    /// Like [`page`](Self::page), with the commits as their exact bytes.
    pub async fn sealed_page(&self, after: u64, through: u64) -> Result<Vec<Sealed>, Refusal> {
        let records = records(&*self.log, self.id, after, through).await?;
        sealed(after, records).collect()
    }

    /// The commits after `after`, up to and including `through`, and the work of reading and hashing
    /// them. Joined with whatever takes the pages, that keeps a page ahead of it.
    pub fn read_ahead(&self, mut after: u64, through: u64) -> (impl Future<Output = ()>, Pages) {
        let (to_reader, pages) = mpsc::channel(1);
        let reading = async move {
            while after < through {
                let page = match records(&*self.log, self.id, after, through).await {
                    Ok(records) => compute(move || hashed(after, records)).await,
                    Err(refusal) => Err(refusal),
                };
                after = page.as_ref().map_or(through, |it| after + it.len() as u64);
                if to_reader.send(page).await.is_err() {
                    break;
                }
            }
        };
        (reading, pages)
    }

    pub async fn sealed_at(&self, revisions: Vec<u64>) -> Result<Vec<Sealed>, Refusal> {
        let mut found = Vec::new();
        for revision in revisions {
            found.extend(self.sealed_page(revision - 1, revision).await?);
        }
        Ok(found)
    }

    /// Folds in the next commit of the log, first rewinding the table if it takes any back.
    pub async fn advance(&self, state: &mut State, entry: &Entry) -> Result<(), Refusal> {
        if !entry.header.undoes.is_empty() {
            state.resume(self.play_without(state, &entry.header.undoes).await?);
        }
        state.apply(entry)
    }

    pub fn wants_snapshot(&self, state: &State) -> bool {
        state.revision().is_multiple_of(self.snapshot_interval)
    }

    /// Like [`wants_snapshot`](Self::wants_snapshot), while commands wait. A snapshot costs more with
    /// each character, so a large cast gets fewer. The rest are made in lulls, or when they are needed.
    pub fn wants_snapshot_in_play(&self, state: &State) -> bool {
        let spacing = || (state.table.cast().size() / SNAPSHOT_CAST).next_power_of_two() as u64;
        self.wants_snapshot(state)
            && (state.revision() / self.snapshot_interval).is_multiple_of(spacing())
    }

    pub async fn save_snapshot(&self, state: &State) {
        self.log
            .save_snapshot(self.id, state.revision(), state.snapshot())
            .await;
    }
}

/// The stored commits that follow revision `after`.
fn sealed(after: u64, records: Vec<Bytes>) -> impl Iterator<Item = Result<Sealed, Refusal>> {
    (after + 1..).zip(records).map(|(revision, bytes)| {
        Sealed::decode(bytes).map_err(|fault| faults::stored(revision, &fault))
    })
}

fn hashed(after: u64, records: Vec<Bytes>) -> Result<Vec<Hashed>, Refusal> {
    (sealed(after, records).map(|sealed| Ok(Hashed::of(&sealed?)))).collect()
}
