//! Backing a whole server up while people play. A log only grows, so each is copied up to the head
//! that it had when its turn came, and no campaign is loaded or held up.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;
use longbox_ledger::backup::Writer;
use longbox_ledger::{Fault, Link, Sealed};
use longbox_proto::v1::backup_entry::Entry;
use longbox_proto::v1::{BackUpResponse, BackupLog, DamagedCampaign};
use longbox_rules::{Reason, Refusal, names};
use longbox_store::{Listing, Log, LogId};
use tokio_stream::Stream;

use crate::history::pictures::StoredPictures;
use crate::{Caller, Library, faults, history};

/// A piece is never larger, whatever the commits in it.
const PIECE: usize = 1 << 20;

impl Library {
    pub(crate) async fn every_listing(&self) -> Result<Vec<Listing>, Refusal> {
        self.listings("", usize::MAX).await
    }

    /// How many campaigns the latest backup found damaged.
    pub fn damaged_in_last_backup(&self) -> usize {
        self.damaged_in_last_backup.load(Relaxed)
    }

    /// The pieces of a backup. A damaged campaign is copied as far as it reads, and is named in the
    /// last piece. A refusal then follows, so that no caller takes the backup for a whole one.
    pub async fn back_up(
        &self,
        caller: &Caller,
    ) -> Result<impl Stream<Item = Result<BackUpResponse, Refusal>> + Send + use<>, Refusal> {
        caller.admin_only("back the server up")?;
        let (log, closing) = (Arc::clone(&self.log), self.closing.clone());
        let tally = Arc::clone(&self.damaged_in_last_backup);
        let listings = self.every_listing().await?;
        Ok(async_stream::try_stream! {
            let (mut writer, mut damaged) = (Writer::default(), Vec::new());
            for listing in listings {
                let mut copy = LogCopy::start(&*log, listing, &mut writer).await?;
                while !copy.is_done() {
                    (!closing.is_cancelled()).then_some(()).ok_or_else(faults::shutting_down)?;
                    copy.add_page(&mut writer).await?;
                    for piece in writer.take().chunks(PIECE) {
                        yield BackUpResponse { data: piece.to_vec(), damaged: Vec::new() };
                    }
                }
                // Listed after its head was read, so every picture that those commits name is there.
                let pictures = StoredPictures::of(&log, copy.id);
                for hash in copy.unless_damaged(pictures.hashes().await)?.unwrap_or_default() {
                    if let Some(picture) = copy.unless_damaged(pictures.whole(hash).await)? {
                        writer.add_picture(&picture);
                    }
                    for piece in writer.take().chunks(PIECE) {
                        yield BackUpResponse { data: piece.to_vec(), damaged: Vec::new() };
                    }
                }
                damaged.extend(copy.damage().await?);
            }
            tally.store(damaged.len(), Relaxed);
            let verdict = verdict(&damaged);
            yield BackUpResponse { data: writer.finish(), damaged };
            verdict?;
        })
    }
}

fn verdict(damaged: &[DamagedCampaign]) -> Result<(), Refusal> {
    if damaged.is_empty() {
        return Ok(());
    }
    let shown = Vec::from_iter(damaged.iter().map(|campaign| names::shown(&campaign.name)));
    Err(faults::damaged(format!(
        "The backup holds only what can be read of {}.",
        shown.join(", ")
    )))
}

/// One log, on its way into a backup.
struct LogCopy<'a> {
    log: &'a dyn Log,
    id: LogId,
    name: String,
    head: u64,
    /// The end of what has been read.
    link: Link,
    /// The last record read. Only the next one's hash of it shows that it has not been altered.
    unconfirmed: Option<Bytes>,
    written: u64,
    /// A page has failed, so records are read one at a time to save those before the damage.
    is_near_damage: bool,
    fault: Option<Refusal>,
}

impl<'a> LogCopy<'a> {
    async fn start(
        log: &'a dyn Log,
        Listing { name, id }: Listing,
        writer: &mut Writer,
    ) -> Result<Self, Refusal> {
        let (head, fault) = match log.head(id).await.map_err(faults::store) {
            Ok(0) => (0, Some(faults::damaged("It has no commits.".to_owned()))),
            Ok(head) => (head, None),
            Err(refusal) if refusal.reason == Reason::StoreDamaged => (0, Some(refusal)),
            Err(refusal) => return Err(refusal),
        };
        if head > 0 {
            writer.add(Entry::Log(BackupLog {
                id: id.0,
                name: name.clone(),
                last_revision: head,
            }));
        }
        Ok(Self {
            log,
            id,
            name,
            head,
            link: Link::default(),
            unconfirmed: None,
            written: 0,
            is_near_damage: false,
            fault,
        })
    }

    fn is_done(&self) -> bool {
        self.fault.is_some() || self.link.revision == self.head
    }

    /// Fails only if the store does as a whole.
    async fn add_page(&mut self, writer: &mut Writer) -> Result<(), Refusal> {
        let after = self.link.revision;
        let through = if self.is_near_damage {
            after + 1
        } else {
            self.head
        };
        match history::records(self.log, self.id, after, through).await {
            Ok(records) => {
                let added = records
                    .into_iter()
                    .try_for_each(|record| self.add(record, writer));
                self.fault =
                    (added.err()).map(|fault| faults::stored(self.link.revision + 1, &fault));
            }
            Err(refusal) if refusal.reason != Reason::StoreDamaged => return Err(refusal),
            Err(refusal) if self.is_near_damage => self.fault = Some(refusal),
            Err(_) => self.is_near_damage = true,
        }
        if self.is_done() {
            self.write_unconfirmed(writer);
        }
        Ok(())
    }

    fn add(&mut self, record: Bytes, writer: &mut Writer) -> Result<(), Fault> {
        let sealed = Sealed::decode(record.clone())?;
        self.link.leads_to(sealed.header()).inspect_err(|fault| {
            // Either of the two may be the one that was altered.
            if *fault == Fault::ChainBroken {
                self.unconfirmed = None;
            }
        })?;
        self.write_unconfirmed(writer);
        // Nothing comes after the last to confirm it, so it is at least seen to decode.
        if sealed.link().revision == self.head {
            sealed.events()?;
        }
        (self.link, self.unconfirmed) = (sealed.link(), Some(record));
        Ok(())
    }

    /// What was read of its pictures, if that has a place in the backup. Fails only if the store does as a whole.
    fn unless_damaged<T>(&mut self, read: Result<T, Refusal>) -> Result<Option<T>, Refusal> {
        match read {
            Ok(read) => Ok((self.written > 0).then_some(read)),
            Err(refusal)
                if [Reason::StoreDamaged, Reason::UnknownPicture].contains(&refusal.reason) =>
            {
                self.fault.get_or_insert(refusal);
                Ok(None)
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn write_unconfirmed(&mut self, writer: &mut Writer) {
        if let Some(record) = self.unconfirmed.take() {
            writer.add(Entry::Record(record.into()));
            self.written += 1;
        }
    }

    /// What kept it from being copied to its end, unless it was only deleted meanwhile.
    async fn damage(self) -> Result<Option<DamagedCampaign>, Refusal> {
        let Some(fault) = self.fault else {
            return Ok(None);
        };
        let is_listed = self.log.is_listed(self.id).await.map_err(faults::store)?;
        Ok(is_listed.then_some(DamagedCampaign {
            name: self.name,
            revision: self.written,
            last_revision: self.head,
            fault: fault.message,
        }))
    }
}
