//! Writing an archive's history into a draft.
//!
//! Three stages run side by side, with a few pieces between each and the next: the upload, the checks,
//! and the store. The checks also fold the commits, so the draft seldom has to be read back.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use bytes::Bytes;
use longbox_ledger::archive::{Flaw, Reader};
use longbox_ledger::audit::{Auditor, Survey};
use longbox_ledger::picture::Content;
use longbox_ledger::{Hashed, Opened, Sealed};
use longbox_proto::v1::AudienceClass;
use longbox_rules::{Reason, Refusal, Ruleset, Viewer};
use tokio::sync::mpsc;
use tokio_stream::{Stream, StreamExt};

use super::draft::DraftLog;
use super::rules_named_in;
use crate::heavy::{ARCHIVE_STRIDE, HeavyReads, checkpoint, compute};
use crate::history::Pages;
use crate::history::replay::Replay;
use crate::state::State;
use crate::state::entry::Entry;
use crate::{Library, faults};

/// Records are stored once there are this many bytes of them, since each append ends in a sync.
const BATCH_BYTES: usize = 512 * 1024;

type Piece = Result<Vec<u8>, Refusal>;

impl Library {
    /// Fills a draft with an archive's commits and pictures, if it is sound, and gives its last state.
    pub(super) async fn fill_from_archive(
        &self,
        draft: &mut DraftLog,
        archive: impl Stream<Item = Piece> + Unpin,
    ) -> Result<State, Refusal> {
        let ((to_check, pieces), (to_store, batches)) = (mpsc::channel(2), mpsc::channel(1));
        let checks = Checks {
            survey: Survey::default(),
            folding: None,
            batch: Batch::default(),
            games: self.games.clone(),
            snapshot_interval: self.options.snapshot_interval.get(),
        };
        let heavy = HeavyReads::new(Arc::clone(&self.cores), draft.id);
        let ((), checked, stored) = tokio::join!(
            receive(archive, self.options.limits.archive_bytes, to_check),
            heavy.run(Viewer::admin().seat, async move || checks
                .run(pieces, to_store)
                .await),
            store(draft, batches),
        );
        // The store's is about an earlier piece, and the checks stop when the store does.
        let survey = stored.and(checked)?;
        let history = self.history(draft.id).await?;
        if let ControlFlow::Continue(auditor) = survey.finish() {
            let (reading, pages) = history.read_ahead(0, draft.head);
            tokio::join!(reading, audit(auditor, pages)).1?;
        }
        history.state_at(draft.head).await
    }
}

/// Passes on the pieces, or what goes wrong with them, for as long as they are wanted.
async fn receive(
    mut archive: impl Stream<Item = Piece> + Unpin,
    limit: u64,
    to_check: mpsc::Sender<Piece>,
) {
    let passing = async {
        let mut received = 0;
        while let Some(piece) = archive.next().await {
            received += piece.as_ref().map_or(0, Vec::len) as u64;
            let piece = if received > limit {
                Err(too_large(limit))
            } else {
                piece
            };
            let is_last = piece.is_err();
            if to_check.send(piece).await.is_err() || is_last {
                break;
            }
        }
    };
    tokio::select! {
        () = passing => {}
        () = to_check.closed() => {}
    }
}

/// What has been checked, and waits for the store.
#[derive(Default)]
struct Batch {
    records: Vec<Bytes>,
    bytes: usize,
    pictures: Vec<Content>,
    snapshots: Vec<(u64, Bytes)>,
}

struct Checks {
    survey: Survey,
    /// Only for its snapshots, so it is given up at any trouble. The fold that ends the import goes on
    /// from the last of those, and meets that trouble after the audit has had its say.
    folding: Option<Replay>,
    batch: Batch,
    games: Vec<Arc<Ruleset>>,
    snapshot_interval: u64,
}

impl Checks {
    async fn run(
        mut self,
        mut pieces: mpsc::Receiver<Piece>,
        to_store: mpsc::Sender<Batch>,
    ) -> Result<Survey, Refusal> {
        let mut reader = Reader::default();
        while let Some(piece) = pieces.recv().await {
            for stride in piece?.chunks(ARCHIVE_STRIDE) {
                checkpoint()?;
                (reader.feed(stride, &mut |commit| self.take(commit))).map_err(bad_archive)?;
                self.batch.pictures.extend(reader.take_pictures());
                if self.batch.bytes >= BATCH_BYTES || !self.batch.pictures.is_empty() {
                    self.send(&to_store).await?;
                }
            }
        }
        (reader.finish(&mut |commit| self.take(commit))).map_err(bad_archive)?;
        self.batch.pictures.extend(reader.take_pictures());
        self.send(&to_store).await?;
        Ok(self.survey)
    }

    async fn send(&mut self, to_store: &mpsc::Sender<Batch>) -> Result<(), Refusal> {
        let batch = std::mem::take(&mut self.batch);
        to_store.send(batch).await.map_err(|_| faults::abandoned())
    }

    fn take(&mut self, commit: Opened<'_>) -> Result<(), Flaw> {
        let sealed = commit.sealed;
        if (sealed.withheld()).any(|class| class == AudienceClass::Restricted) {
            return Err("a part is withheld, so this is not a referee's export".into());
        }
        self.survey.read(&commit);
        self.batch.records.push(sealed.encode());
        self.batch.bytes += sealed.size();
        if self.fold(sealed).is_none() {
            self.folding = None;
        }
        Ok(())
    }

    fn fold(&mut self, sealed: &Sealed) -> Option<()> {
        if sealed.link().revision == 1 {
            let rules = rules_named_in(&Entry::open(sealed).ok()?, &self.games).ok()?;
            let replay = Replay::new(State::empty(rules), BTreeSet::new(), self.snapshot_interval);
            self.folding = Some(replay);
        }
        let replay = self.folding.as_mut()?;
        replay.read(Hashed::of(sealed)).then_some(())?;
        faults::contained(|| replay.fold_toward(u64::MAX)).ok()?;
        let snapshots = replay.snapshots.drain(..);
        (self.batch.snapshots).extend(snapshots.map(|it| (it.revision(), it.snapshot())));
        Some(())
    }
}

async fn store(draft: &mut DraftLog, mut batches: mpsc::Receiver<Batch>) -> Result<(), Refusal> {
    let (log, id) = (Arc::clone(&draft.log), draft.id);
    let save = async |snapshots: Vec<(u64, Bytes)>| {
        for (revision, snapshot) in snapshots {
            log.save_snapshot(id, revision, snapshot).await;
        }
    };
    // Each batch's are saved during the next one's append, so that the store is never kept waiting.
    let mut snapshots = Vec::new();
    while let Some(batch) = batches.recv().await {
        let earlier = std::mem::replace(&mut snapshots, batch.snapshots);
        tokio::join!(draft.append(batch.records), save(earlier)).0?;
        for picture in &batch.pictures {
            draft.pictures().save(picture).await?;
        }
    }
    save(snapshots).await;
    Ok(())
}

/// The second reading, of a history whose later commits disclose something of its earlier ones.
async fn audit(mut auditor: Auditor, mut pages: Pages) -> Result<(), Refusal> {
    while let Some(page) = pages.recv().await {
        let page = page?;
        let check = move || {
            for commit in page {
                let sealed = commit.sealed().map_err(|fault| bad_archive(fault.into()))?;
                let revision = sealed.link().revision;
                let commit = Opened::of(&sealed).map_err(Flaw::from);
                (commit.and_then(|commit| auditor.check(&commit)))
                    .map_err(|flaw| bad_archive(Flaw { revision, ..flaw }))?;
            }
            Ok(auditor)
        };
        auditor = compute(check).await?;
    }
    Ok(())
}

fn too_large(limit: u64) -> Refusal {
    Refusal::new(
        Reason::LimitExceeded,
        format!("An archive is at most {} MiB.", limit >> 20),
        "Nothing was imported. The server's --max-archive-mib raises the limit.",
    )
}

fn bad_archive(flaw: Flaw) -> Refusal {
    let message = format!("The archive is refused at {flaw}.");
    let refusal = if flaw.newer_format {
        faults::newer(message)
    } else {
        Refusal::new(
            Reason::BadArchive,
            message,
            "Nothing was imported. Export the campaign again, as a referee.",
        )
    };
    refusal
        .with("line", flaw.line)
        .with("revision", flaw.revision)
}
