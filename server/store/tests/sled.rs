//! The sled store against what happens to folders: locks, kills, leftovers and damage.
#![cfg(test)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use bytes::Bytes;
use longbox_store::{Alarm, Log, LogId, Loss, OpenError, SledLog, StoreError};
use tempfile::{TempDir, tempdir};

const ID: LogId = LogId(0xabc);

/// Up to 12 KB, so that some are chunked, and each with its own content.
fn record(revision: u64) -> Bytes {
    let text = format!("<record {revision:03}>");
    text.repeat(1 + (revision as usize * 379) % 1000).into()
}

/// Opens the store and brings the log `ID`, listed as "heroes", up to `head`.
async fn grown(dir: &Path, head: u64) -> SledLog {
    let log = SledLog::open(dir).unwrap();
    let first = log.head(ID).await.unwrap() + 1;
    let records = (first..=head).map(record).collect();
    log.append(ID, first, records).await.unwrap();
    log.list_as(ID, "heroes").await.unwrap();
    log
}

async fn assert_holds(log: &SledLog, head: u64) {
    let records = log.read(ID, 0, u64::MAX, usize::MAX).await.unwrap();
    assert!(records.into_iter().eq((1..=head).map(record)));
}

fn copy_of(dir: &Path) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() {
                copy(&from, &to);
            } else {
                fs::write(to, fs::read(from).unwrap()).unwrap();
            }
        }
    }
    let to = tempdir().unwrap();
    copy(dir, to.path());
    to
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn losses(dir: &Path) -> Vec<Loss> {
    match SledLog::open(dir) {
        Err(OpenError::Incomplete { losses, .. }) => losses,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_folder_can_be_reopened_at_once() {
    let dir = tempdir().unwrap();
    for head in 1..=20 {
        assert_holds(&grown(dir.path(), head).await, head).await;
    }
}

#[tokio::test]
async fn a_folder_serves_one_store_at_a_time() {
    let dir = tempdir().unwrap();
    let log = grown(dir.path(), 1).await;
    let in_progress = dir.path().join("log/snap.00000000000000FF.generating");
    fs::write(&in_progress, "").unwrap();

    let error = SledLog::open(dir.path()).unwrap_err();
    assert!(matches!(error, OpenError::InUse { .. }), "{error}");
    assert!(in_progress.exists());
    assert_eq!(log.append(ID, 2, vec![record(2)]).await, Ok(()));
}

#[test]
fn a_path_that_cannot_be_a_folder_is_named() {
    let dir = tempdir().unwrap();
    let file = dir.path().join("file");
    fs::write(&file, "").unwrap();

    let error = SledLog::open(&file).unwrap_err();
    assert!(matches!(error, OpenError::Unusable { .. }), "{error}");
    assert!(error.to_string().contains(file.to_str().unwrap()));
}

#[cfg(unix)]
#[test]
fn new_folders_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let parent = tempdir().unwrap();
    let dir = parent.path().join("new/data");
    SledLog::open(&dir).unwrap();
    for folder in [dir.join("log"), dir.join("snapshots"), dir] {
        let mode = fs::metadata(&folder).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700, "{folder:?}");
    }
}

#[tokio::test]
async fn leftovers_of_a_kill_are_cleared() {
    let dir = tempdir().unwrap();
    grown(dir.path(), 3).await;
    let leftovers = ["log/snap.7FFFFFFFFFFFFFFF.generating", "snapshots/.tmpAbC"];
    let leftovers = leftovers.map(|name| dir.path().join(name));
    for path in &leftovers {
        fs::write(path, "half").unwrap();
    }

    assert_holds(&SledLog::open(dir.path()).unwrap(), 3).await;
    assert!(leftovers.iter().all(|path| !path.exists()));
}

#[tokio::test]
async fn nothing_large_goes_to_sleds_unsynced_blob_files() {
    let dir = tempdir().unwrap();
    let log = SledLog::open(dir.path()).unwrap();
    let name = "é".repeat(100_000);
    for id in [LogId(1), LogId(2), LogId(3)] {
        let records = vec![vec![7; 20_000].into(); 40];
        log.append(id, 1, records).await.unwrap();
    }
    log.append(ID, 1, vec![vec![7; 1 << 20].into()])
        .await
        .unwrap();
    log.list_as(ID, &name).await.unwrap();
    log.discard(LogId(2)).await.unwrap();

    let blobs = fs::read_dir(dir.path().join("log/blobs")).unwrap();
    assert_eq!(blobs.count(), 0);
    drop(log);
    let log = SledLog::open(dir.path()).unwrap();
    assert_eq!(log.find(&name).await, Ok(Some(ID)));
}

#[tokio::test]
async fn a_store_below_its_mark_names_what_is_missing() {
    let dir = tempdir().unwrap();
    grown(dir.path(), 3).await;
    let older = copy_of(dir.path());
    let log = grown(dir.path(), 7).await;
    log.append(LogId(1), 1, vec![record(1)]).await.unwrap();
    log.list_as(LogId(1), "villains").await.unwrap();
    let marks = older.path().join("high-water");
    fs::copy(dir.path().join("high-water"), &marks).unwrap();

    let expected = format!(
        "the store in {} has lost commits that it acknowledged:\n  \
         \"heroes\" (log 0000000000000abc): revisions 4 to 7\n  \
         \"villains\" (log 0000000000000001): the whole log, up to revision 1\n\
         Run `longbox-server salvage`, or restore a backup. \
         To give those commits up instead, delete {}.",
        older.path().display(),
        marks.display(),
    );
    // Twice, because a refusal must not lower the marks.
    for _ in 0..2 {
        let error = SledLog::open(older.path()).unwrap_err();
        assert_eq!(error.to_string(), expected);
    }
    fs::remove_file(marks).unwrap();
    assert_holds(&SledLog::open(older.path()).unwrap(), 3).await;
}

#[tokio::test]
async fn an_emptied_file_is_not_taken_for_a_new_store() {
    let dir = tempdir().unwrap();
    grown(dir.path(), 5).await;
    edit(&dir.path().join("log/db"), Vec::clear);

    let loss = Loss {
        id: ID,
        name: "heroes".into(),
        head: None,
        acknowledged: 5,
    };
    assert_eq!(losses(dir.path()), [loss]);
}

#[tokio::test]
async fn giving_up_commits_gives_up_their_snapshots() {
    let dir = tempdir().unwrap();
    let log = grown(dir.path(), 2).await;
    log.save_snapshot(ID, 2, "state".into()).await;
    drop(log);
    fs::remove_file(dir.path().join("high-water")).unwrap();

    let log = SledLog::open(dir.path()).unwrap();
    assert_eq!(log.snapshot(ID, 2).await, None);
}

#[tokio::test]
async fn a_mark_that_lags_or_is_garbled_loses_nothing() {
    let dir = tempdir().unwrap();
    let marks = dir.path().join("high-water");
    grown(dir.path(), 2).await;
    let lagging = fs::read(&marks).unwrap();
    grown(dir.path(), 6).await;

    for content in [&lagging[..], &lagging[..30], &[0; 64], &[0xff; 64]] {
        fs::write(&marks, content).unwrap();
        assert_holds(&SledLog::open(dir.path()).unwrap(), 6).await;
    }
}

/// Damages sled's file at many places, both before and after sled has indexed it. Each time the
/// store must refuse to open, fail the read or be whole: the damage may hit dead space, or a
/// record that sled wrote twice.
async fn assert_damage_is_never_silent(damage: fn(&mut Vec<u8>, usize)) {
    const HEAD: u64 = 60;
    const PLACES: usize = 12;
    let original = tempdir().unwrap();
    for _opening in 0..2 {
        grown(original.path(), HEAD).await;
        let mut noticed = 0;
        for place in 0..PLACES {
            let dir = copy_of(original.path());
            edit(&dir.path().join("log/db"), |bytes| {
                damage(bytes, bytes.len() * place / PLACES);
            });
            match SledLog::open(dir.path()) {
                Err(OpenError::Damaged { .. } | OpenError::Incomplete { .. }) => noticed += 1,
                Err(other) => panic!("{other}"),
                Ok(log) => match log.read(ID, 0, HEAD, usize::MAX).await {
                    Err(StoreError::Damaged(_)) => noticed += 1,
                    _ => {
                        assert_holds(&log, HEAD).await;
                        noticed += usize::from(dir.path().join("db.damaged").exists());
                    }
                },
            }
        }
        assert!(noticed > 0);
    }
}

#[tokio::test]
async fn a_truncated_file_is_never_silent() {
    assert_damage_is_never_silent(Vec::truncate).await;
}

#[tokio::test]
async fn a_flipped_bit_is_never_silent() {
    assert_damage_is_never_silent(|bytes, at| bytes[at] ^= 0x10).await;
}

#[tokio::test]
async fn a_damaged_or_misplaced_snapshot_is_not_returned() {
    let dir = tempdir().unwrap();
    let log = grown(dir.path(), 4).await;
    for revision in 1..=3 {
        log.save_snapshot(ID, revision, "state".into()).await;
    }
    let folder = dir.path().join("snapshots/0000000000000abc");
    edit(&folder.join("1"), |bytes| bytes[0] ^= 1);
    edit(&folder.join("2"), Vec::clear);
    fs::rename(folder.join("3"), folder.join("4")).unwrap();
    for revision in 1..=4 {
        assert_eq!(log.snapshot(ID, revision).await, None);
    }

    fs::remove_dir_all(dir.path().join("snapshots")).unwrap();
    log.save_snapshot(ID, 4, "again".into()).await;
    assert_eq!(log.snapshot(ID, 4).await, Some("again".into()));
}

/// Runs itself as a child process that appends until it is killed.
#[tokio::test]
async fn a_killed_process_keeps_all_it_acknowledged() {
    const VICTIM_DIR: &str = "LONGBOX_TEST_VICTIM_DIR";
    if let Some(dir) = env::var_os(VICTIM_DIR) {
        let log = SledLog::open(dir.as_ref()).unwrap();
        for revision in log.head(ID).await.unwrap() + 1.. {
            let records = vec![record(revision)];
            log.append(ID, revision, records).await.unwrap();
            // Panics if the parent has gone, so the child cannot outlive it.
            println!("\nacknowledged {revision}");
        }
    }

    let dir = tempdir().unwrap();
    grown(dir.path(), 1).await;
    for appends in [1, 7, 40] {
        let mut victim = Command::new(env::current_exe().unwrap())
            .args(["a_killed_process_keeps_all_it_acknowledged", "--nocapture"])
            .env(VICTIM_DIR, dir.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut acknowledged = BufReader::new(victim.stdout.take().unwrap())
            .lines()
            .filter_map(|line| line.ok()?.strip_prefix("acknowledged ")?.parse().ok());
        let seen: u64 = acknowledged.nth(appends).unwrap();
        victim.kill().unwrap();
        victim.wait().unwrap();

        let log = SledLog::open(dir.path()).unwrap();
        let head = log.head(ID).await.unwrap();
        assert!(head >= acknowledged.last().unwrap_or(seen));
        assert_holds(&log, head).await;
    }
}

#[tokio::test]
async fn the_file_of_alarms_stays_small_and_if_it_is_unsound_every_log_is_due() {
    let dir = tempdir().unwrap();
    let (log, file) = (grown(dir.path(), 1).await, dir.path().join("alarms"));
    for due in 1..=3000 {
        log.set_alarm(ID, 1, Some(due)).await.unwrap();
    }
    drop(log);
    let whole = fs::read(&file).unwrap();
    assert!(whole.len() < 1100 * 20, "{}", whole.len());

    let flipped = [&[!whole[0]], &whole[1..]].concat();
    for (content, due) in [
        (&whole[..], 3000),
        (&whole[..whole.len() - 1], 0),
        (&flipped, 0),
    ] {
        fs::write(&file, content).unwrap();
        let log = SledLog::open(dir.path()).unwrap();
        assert_eq!(log.alarms(9).await, Ok(vec![Alarm { due, id: ID }]));
    }
}
