//! What only shows from inside: syncs that stall or fail, and records that a crash tore.

use std::pin::Pin;
use std::sync::mpsc;
use std::task::{Context, Waker};

use tempfile::{TempDir, tempdir};

use super::chunks::CHUNK_BYTES;
use super::group::TURN_CHUNKS;
use super::pacing::{BYTES_PER_SYNC, LEAST_BYTES};
use super::*;

const A: LogId = LogId(1);
const B: LogId = LogId(2);
const C: LogId = LogId(3);

/// A store whose every sync waits for the test to say how it ends.
struct Gated {
    // Dropped before the store, so that a failed test does not leave the writer waiting.
    outcomes: mpsc::Sender<io::Result<()>>,
    syncing: mpsc::Receiver<()>,
    log: SledLog,
    _dir: TempDir,
}

impl Gated {
    fn new() -> Self {
        let dir = tempdir().unwrap();
        let (outcomes, outcome) = mpsc::channel();
        let (started, syncing) = mpsc::channel();
        let folder = Folder::claim(dir.path()).unwrap();
        let recovered = recover(&folder).unwrap();
        let sync = move || {
            started.send(()).unwrap();
            outcome.recv().unwrap()
        };
        Self {
            outcomes,
            syncing,
            log: SledLog::start(folder, recovered, sync).unwrap(),
            _dir: dir,
        }
    }

    fn await_sync(&self) {
        self.syncing.recv().unwrap();
    }

    fn allow_syncs(&self, count: usize) {
        (0..count).for_each(|_| self.outcomes.send(Ok(())).unwrap());
    }
}

/// Polls a write once, which hands it to the writer, and checks that it is not yet acknowledged.
fn submitted<F: Future + Unpin>(mut write: F) -> F {
    let poll = Pin::new(&mut write).poll(&mut Context::from_waker(Waker::noop()));
    assert!(poll.is_pending());
    write
}

fn records(count: usize) -> Vec<Bytes> {
    vec![Bytes::from_static(b"record"); count]
}

#[tokio::test]
async fn nothing_is_seen_or_acknowledged_before_it_is_synced() {
    let store = Gated::new();
    let append = submitted(store.log.append(A, 1, records(1)));
    store.await_sync();

    let append = submitted(append);
    assert_eq!(store.log.head(A).await, Ok(0));
    assert_eq!(store.log.read(A, 0, 1, 100).await, Ok(vec![]));

    store.allow_syncs(1);
    assert_eq!(append.await, Ok(()));
    assert_eq!(store.log.read(A, 0, 1, 100).await, Ok(records(1)));
}

#[tokio::test]
async fn writes_that_wait_together_share_one_sync() {
    let store = Gated::new();
    let first = submitted(store.log.append(A, 1, records(1)));
    store.await_sync();
    let waiting: Vec<_> = (10..30)
        .map(|id| submitted(store.log.append(LogId(id), 1, records(1))))
        .collect();

    store.allow_syncs(2);
    assert_eq!(first.await, Ok(()));
    for append in waiting {
        assert_eq!(append.await, Ok(()));
    }
    assert_eq!(store.syncing.try_iter().count(), 1);
}

#[tokio::test]
async fn a_name_claimed_twice_in_one_group_goes_to_one_log() {
    let store = Gated::new();
    let _stall = submitted(store.log.append(C, 1, records(1)));
    store.await_sync();
    let a = submitted(store.log.list_as(A, "name"));
    let b = submitted(store.log.list_as(B, "name"));

    store.allow_syncs(2);
    assert_eq!((a.await, b.await), (Ok(()), Err(StoreError::NameTaken)));
}

#[tokio::test]
async fn a_long_append_lets_other_logs_commit() {
    for (is_listed, turn) in [(true, TURN_CHUNKS), (false, BYTES_PER_SYNC / LEAST_BYTES)] {
        let store = Gated::new();
        if is_listed {
            store.allow_syncs(1);
            store.log.list_as(A, "listed").await.unwrap();
            store.await_sync();
        }
        let long = submitted(store.log.append(A, 1, records(5 * turn)));
        store.await_sync();
        let short = submitted(store.log.append(B, 1, records(1)));

        store.allow_syncs(2);
        assert_eq!(short.await, Ok(()));
        assert_eq!(store.log.head(A).await, Ok(2 * turn as u64));

        store.allow_syncs(3);
        assert_eq!(long.await, Ok(()));
        assert_eq!(store.log.head(A).await, Ok(5 * turn as u64));
    }
}

#[tokio::test]
async fn a_failed_sync_stops_writing_but_not_reading() {
    let store = Gated::new();
    store.allow_syncs(1);
    store.log.append(A, 1, records(1)).await.unwrap();
    assert!(store.log.is_writable());

    let full = io::Error::other("the disk is full");
    store.outcomes.send(Err(full)).unwrap();
    let stopped = Err(StoreError::Stopped("the disk is full".into()));
    assert_eq!(store.log.append(A, 2, records(1)).await, stopped);
    assert!(!store.log.is_writable());
    assert_eq!(store.log.append(B, 1, records(1)).await, stopped);
    assert_eq!(store.log.list_as(A, "a").await, stopped);
    assert_eq!(store.log.read(A, 0, 9, 100).await, Ok(records(1)));
}

#[tokio::test]
async fn a_panic_in_the_writer_stops_writing() {
    let dir = tempdir().unwrap();
    let folder = Folder::claim(dir.path()).unwrap();
    let recovered = recover(&folder).unwrap();
    let log = SledLog::start(folder, recovered, || panic!("oh no")).unwrap();

    let stopped = StoreError::Stopped("sled panicked: oh no".into());
    assert_eq!(log.append(A, 1, records(1)).await, Err(stopped));
    assert!(!log.is_writable());
}

/// Leaves the first three chunks of a four-chunk record, as a crash would.
fn tear(log: &SledLog, series: Series, revision: u64) {
    let record = [b'x'; 4 * CHUNK_BYTES];
    log.chunks.put(series, revision, &record).unwrap();
    log.chunks.db.remove(series.key(revision, 3)).unwrap();
}

#[tokio::test]
async fn a_torn_record_does_not_count_or_leak_into_its_successor() {
    let dir = tempdir().unwrap();
    let log = SledLog::open(dir.path()).unwrap();
    log.append(A, 1, records(1)).await.unwrap();
    log.list_as(A, "a").await.unwrap();
    tear(&log, Series::records(A), 2);
    drop(log);

    let log = SledLog::open(dir.path()).unwrap();
    assert_eq!(log.head(A).await, Ok(1));
    log.append(A, 2, records(2)).await.unwrap();
    assert_eq!(log.read(A, 0, 9, usize::MAX).await, Ok(records(3)));
}

#[tokio::test]
async fn a_torn_listing_leaves_nothing_behind() {
    let dir = tempdir().unwrap();
    let log = SledLog::open(dir.path()).unwrap();
    log.append(A, 1, records(1)).await.unwrap();
    tear(&log, Series::name(A), 1);
    drop(log);

    let log = SledLog::open(dir.path()).unwrap();
    assert_eq!(log.is_listed(A).await, Ok(false));
    assert!(log.chunks.db.is_empty());
}

#[tokio::test]
async fn a_hole_in_a_log_is_reported_and_not_skipped() {
    let dir = tempdir().unwrap();
    let log = SledLog::open(dir.path()).unwrap();
    log.append(A, 1, records(3)).await.unwrap();
    log.chunks.db.remove(Series::records(A).key(2, 0)).unwrap();

    let damaged = StoreError::Damaged("log 0000000000000001: revision 2 is missing".into());
    assert_eq!(log.read(A, 0, 3, usize::MAX).await, Err(damaged));
    assert_eq!(log.read(A, 2, 3, usize::MAX).await, Ok(records(1)));
}

#[tokio::test]
async fn a_hole_is_noted_as_lost_and_the_records_after_it_are_kept() {
    let dir = tempdir().unwrap();
    let log = SledLog::open(dir.path()).unwrap();
    log.append(A, 1, records(1)).await.unwrap();
    log.list_as(A, "a").await.unwrap();
    log.chunks.put(Series::records(A), 3, b"record").unwrap();
    log.chunks.flush().unwrap();
    let mark = marks::Mark {
        id: A,
        revision: 3,
        name: "a".into(),
    };
    marks::Marks::replace(&log.folder.high_water(), &[mark]).unwrap();
    drop(log);

    let log = SledLog::open(dir.path()).unwrap();
    let lost = StoreError::Damaged("log 0000000000000001: revision 2 is lost".into());
    assert_eq!(log.read(A, 0, 3, usize::MAX).await, Err(lost));
    assert_eq!(log.read(A, 2, 3, usize::MAX).await, Ok(records(1)));
}

/// A log that is not listed has a damaged page, which sled has indexed and cannot remove.
async fn assert_opens_past_the_leftovers_of(unlist: impl AsyncFnOnce(&SledLog)) {
    let dir = tempdir().unwrap();
    let log = SledLog::open(dir.path()).unwrap();
    for id in [A, C] {
        log.append(id, 1, records(3)).await.unwrap();
        log.list_as(id, &id.to_string()).await.unwrap();
    }
    let leftovers = [records(50), vec!["to be damaged".into()], records(50)];
    log.append(B, 1, leftovers.concat()).await.unwrap();
    unlist(&log).await;
    // sled would not open at all if the damage were in its last segment.
    log.append(LogId(9), 1, vec![vec![0; 600_000].into()])
        .await
        .unwrap();
    drop(log);
    let folder = Folder::claim(dir.path()).unwrap();
    drop((Chunks::open(&folder.log()).unwrap(), folder));
    let folder = Folder::claim(dir.path()).unwrap();
    let mut bytes = std::fs::read(folder.db()).unwrap();
    for place in Vec::from_iter(memchr::memmem::find_iter(&bytes, "to be damaged")) {
        bytes[place] ^= 1;
    }
    std::fs::write(folder.db(), bytes).unwrap();
    drop(folder);

    let log = SledLog::open(dir.path()).unwrap();
    assert!(log.folder.damaged_db().exists());
    assert_eq!(log.is_listed(B).await, Ok(false));
    assert_eq!(log.chunks.last_revision(Series::records(B)).unwrap(), 0);
    for id in [A, C] {
        log.append(id, 4, records(1)).await.unwrap();
        assert_eq!(log.read(id, 0, 9, usize::MAX).await, Ok(records(4)));
    }
}

#[tokio::test]
async fn a_damaged_draft_is_cleared_away() {
    assert_opens_past_the_leftovers_of(async |_| ()).await;
}

#[tokio::test]
async fn a_delete_that_stopped_at_damage_is_finished() {
    assert_opens_past_the_leftovers_of(async |log| {
        log.list_as(B, "b").await.unwrap();
        log.writer.run(B, Work::Unlist).await.unwrap();
    })
    .await;
}
