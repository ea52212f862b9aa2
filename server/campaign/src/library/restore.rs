//! Restoring a backup, for a server that is not serving.
//!
//! Every campaign is written as a draft and verified, and only then are they listed, one by one. A
//! restore that is run again keeps those that the last one listed, and never changes a listed log.

use std::io::{self, Read};
use std::sync::Arc;

use longbox_ledger::Link;
use longbox_ledger::backup::Reader;
use longbox_ledger::picture::Joiner;
use longbox_proto::v1::BackupLog;
use longbox_proto::v1::backup_entry::Entry;
use longbox_rules::{Reason, Refusal};
use longbox_store::{Listing, LogId};

use crate::history::pictures::StoredPictures;
use crate::library::checking::Unsound;
use crate::library::draft::DraftLog;
use crate::state::State;
use crate::{Library, faults, history};

/// How many records are written at once.
const RUN: usize = 256;

/// What became of one campaign in a backup.
#[derive(Debug)]
pub struct Restored {
    /// In the form that names are compared in.
    pub name: String,
    /// It has the backup's commits up to this one, and then fresh dice. If 0, it was left out.
    pub revision: u64,
    /// The revision that it had reached when it was backed up, as far as is known.
    pub last_revision: u64,
    /// What is wrong with the backup's next commit, if it has one.
    pub flaw: Option<Refusal>,
    /// The names of the seats whose tokens work in it.
    pub seats: Vec<String>,
}

/// A campaign on its way out of a backup.
struct Arrival {
    listing: Listing,
    /// If an earlier run has listed the campaign, this has another id and is only for comparing.
    draft: DraftLog,
    last_revision: u64,
}

impl Library {
    /// Fills a store from a backup. The store must be empty, or as a restore of that backup left it.
    pub async fn restore(&self, backup: impl Read) -> Result<Vec<Restored>, Refusal> {
        let listed = self.every_listing().await?;
        for Listing { id, .. } in &listed {
            // Spares a store that is plainly in use from being written to at all.
            let head = self.log.head(*id).await.map_err(faults::store)?;
            if head == 0 || !self.only_starts_fresh_dice(*id, head - 1).await? {
                return Err(in_use());
            }
        }
        let mut arrivals = self.write_drafts(backup, &listed).await?;
        let (mut report, mut to_list, mut kept) = (Vec::new(), Vec::new(), 0);
        for Arrival {
            listing,
            draft,
            last_revision,
        } in &mut arrivals
        {
            let (state, flaw) = self.keep_what_is_sound(draft).await?;
            report.push(Restored {
                name: listing.name.clone(),
                revision: draft.head,
                last_revision: *last_revision,
                flaw,
                seats: (state.iter().flat_map(|state| state.lasting.seats.iter()))
                    .map(|seat| seat.name.clone())
                    .collect(),
            });
            let Some(state) = state else { continue };
            if draft.id == listing.id {
                // The old secrets would deal again whatever was rolled after the backup was made.
                let fresh = state.draft_fresh_dice(&*self.options.outside)?;
                draft.append(vec![fresh.record]).await?;
                if let Some(due) = state.alarm() {
                    let set = self.log.set_alarm(draft.id, draft.head, Some(due.0));
                    set.await.map_err(faults::store)?;
                }
                to_list.push((&*listing, draft.head));
            } else if self
                .was_restored_from(listing.id, state.lasting.head)
                .await?
            {
                kept += 1;
            }
        }
        if kept < listed.len() {
            return Err(in_use());
        }
        for (listing, head) in to_list {
            self.list_restored(listing, head).await?;
        }
        Ok(report)
    }

    async fn write_drafts(
        &self,
        backup: impl Read,
        listed: &[Listing],
    ) -> Result<Vec<Arrival>, Refusal> {
        let mut reader = Reader::new(backup).map_err(unusable)?;
        let (mut arrivals, mut records) = (Vec::<Arrival>::new(), Vec::new());
        let mut joiner = Joiner::default();
        loop {
            let entry = reader.read().map_err(unusable)?;
            let is_record = matches!(entry, Some(Entry::Record(_)));
            if let Some(last) = (arrivals.last_mut()).filter(|_| !is_record || records.len() == RUN)
            {
                last.draft.append(std::mem::take(&mut records)).await?;
            }
            match entry {
                Some(Entry::Record(record)) => records.push(record.into()),
                Some(Entry::Log(log)) => arrivals.push(self.start_arrival(log, listed).await?),
                Some(Entry::Picture(piece)) => {
                    let whole = joiner.add(&piece.hash, piece.size, &piece.data);
                    let whole = whole.map_err(|why| unusable(io::Error::other(why)))?;
                    if let (Some(picture), Some(last)) = (whole, arrivals.last()) {
                        last.draft.pictures().save(&picture).await?;
                    }
                }
                _ => return Ok(arrivals),
            }
        }
    }

    async fn start_arrival(&self, log: BackupLog, listed: &[Listing]) -> Result<Arrival, Refusal> {
        let id = LogId(log.id);
        let draft = if listed.iter().any(|listing| listing.id == id) {
            self.new_draft()
        } else {
            // A database may not yet have noticed that the last run has gone, and still hold its draft.
            self.log.discard(id).await.map_err(faults::store)?;
            DraftLog {
                log: Arc::clone(&self.log),
                id,
                head: 0,
            }
        };
        Ok(Arrival {
            listing: Listing { name: log.name, id },
            draft,
            last_revision: log.last_revision,
        })
    }

    /// Cuts a draft back until it verifies. Gives its state, if anything is left, and why it was cut.
    async fn keep_what_is_sound(
        &self,
        draft: &mut DraftLog,
    ) -> Result<(Option<State>, Option<Refusal>), Refusal> {
        let mut flaw = None;
        while draft.head > 0 {
            let Unsound { revision, refusal } = match self.verify(draft.id).await {
                Ok(state) => return Ok((Some(state), flaw)),
                Err(unsound) => unsound,
            };
            if refusal.reason == Reason::StoreUnavailable {
                return Err(refusal);
            }
            flaw = Some(refusal);
            // A log cannot be shortened, so its start is set aside and written again.
            let mut start = self.new_draft();
            copy_into(&mut start, draft.id, revision - 1).await?;
            self.log.discard(draft.id).await.map_err(faults::store)?;
            draft.head = 0;
            copy_into(draft, start.id, start.head).await?;
        }
        Ok((None, flaw))
    }

    /// Whether a listed log is the history that ends in `end`, with fresh dice and nothing else.
    async fn was_restored_from(&self, id: LogId, end: Link) -> Result<bool, Refusal> {
        Ok(self.only_starts_fresh_dice(id, end.revision).await?
            && self.history(id).await?.entry(end.revision).await?.link == end)
    }

    /// Whether a log has commits after `after`, and each of them only starts fresh dice.
    async fn only_starts_fresh_dice(&self, id: LogId, after: u64) -> Result<bool, Refusal> {
        let head = self.log.head(id).await.map_err(faults::store)?;
        for revision in after + 1..=head {
            match async { self.history(id).await?.entry(revision).await }.await {
                Ok(entry) if entry.only_starts_fresh_dice() => {}
                Err(refusal) if refusal.reason == Reason::StoreUnavailable => return Err(refusal),
                _ => return Ok(false),
            }
        }
        Ok(head > after)
    }

    async fn list_restored(&self, listing: &Listing, head: u64) -> Result<(), Refusal> {
        let Listing { name, id } = listing;
        self.log.list_as(*id, name).await.map_err(faults::store)?;
        // In a database, another server may have taken the draft for abandoned.
        if self.log.head(*id).await.map_err(faults::store)? < head {
            return Err(Refusal::new(
                Reason::StoreDamaged,
                format!("{name:?} was cleared away while it was being restored."),
                "Stop every server, empty the database, and restore again.",
            ));
        }
        Ok(())
    }
}

/// Brings a draft up to revision `through` of the log `source`, and gives it that log's pictures.
async fn copy_into(draft: &mut DraftLog, source: LogId, through: u64) -> Result<(), Refusal> {
    while draft.head < through {
        let records = history::records(&*draft.log, source, draft.head, through).await?;
        draft.append(records).await?;
    }
    if through > 0 {
        let pictures = StoredPictures::of(&draft.log, source);
        pictures.copy_to(&draft.pictures(), |_| true).await?;
    }
    Ok(())
}

fn in_use() -> Refusal {
    Refusal::new(
        Reason::NameTaken,
        "That store has campaigns in it already, which have been played in or are not this backup's.",
        "Nothing was changed. Restore into a new folder or an empty database.",
    )
}

fn unusable(why: io::Error) -> Refusal {
    Refusal::new(
        Reason::BadArchive,
        format!("The backup cannot be used: {why}."),
        "Nothing was restored. Try an earlier one.",
    )
}
