//! What goes wrong over years, done to the real server.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::harness::*;

/// Revision N is the note `entry-N-`.
fn write_notes(
    server: &Server,
    campaign: &str,
    revisions: std::ops::RangeInclusive<u64>,
    padding: usize,
) {
    server
        .script(&String::from_iter(revisions.map(|n| {
            format!(
                "--campaign {campaign} --quiet note entry-{n}-{}\n",
                "x".repeat(padding)
            )
        })))
        .ok();
}

fn two_campaigns() -> Server {
    let server = Server::with_campaign();
    server
        .longbox(&["campaign", "new", "other", "--game", "faserip"])
        .ok();
    server.longbox(&["campaign", "use", "test"]).ok();
    server
}

#[test]
fn kills_during_start_up_and_snapshots_lose_nothing() {
    let mut server = two_campaigns();
    // The kill comes right behind the commit that starts a snapshot.
    write_notes(&server, "test", 2..=256, 0);
    server.kill();
    // Each of these has snapshots to make as well, since it loads its demos.
    for wait in (0..60).step_by(3) {
        let mut starting = server_command(&server.home)
            .args(["--listen", "127.0.0.1:0", "--data", "data", "--demo"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(wait));
        starting.kill().unwrap();
        starting.wait().unwrap();
    }
    assert_has(
        &server.offline(&["check", "--data", "data"]).ok(),
        &["\"test\": sound, through revision 256"],
    );
    server.restart();
    assert_eq!(server.revision("test"), 256);
}

#[tokio::test]
async fn a_kill_during_an_import_leaves_no_trace_of_it() {
    use longbox_proto::v1::ImportCampaignRequest;
    use tokio_stream::StreamExt;

    let mut server = two_campaigns();
    // An import stores nothing until it has half a mebibyte.
    write_notes(&server, "test", 2..=300, 2000);
    let archive = server.longbox(&["export"]).ok();
    let stored = || {
        fs::read(server.data().join("log/db"))
            .unwrap()
            .windows(9)
            .filter(|bytes| bytes == b"entry-10-")
            .count()
    };
    let (before, mut client) = (stored(), server.api().campaigns());
    let half = archive.as_bytes()[..archive.len() / 2].chunks(256 << 10);
    let half = Vec::from_iter(half.map(|data| ImportCampaignRequest {
        name: "copy".into(),
        data: data.into(),
        ..Default::default()
    }));
    let upload = tokio::spawn(async move {
        client
            .import_campaign(tokio_stream::iter(half).chain(tokio_stream::pending()))
            .await
    });
    while stored() == before {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    server.restart();
    upload.await.unwrap().unwrap_err();
    assert!(!server.longbox(&["campaign", "list"]).ok().contains("copy"));
    server.save("archive", archive);
    server
        .longbox(&["import", "archive", "--name", "copy"])
        .ok();
    assert_eq!(
        (server.revision("copy"), server.revision("test")),
        (301, 300)
    );
}

#[test]
fn a_corrupt_snapshot_changes_nothing() {
    let mut server = Server::with_cast();
    write_notes(&server, "test", 5..=260, 0);
    let status = server.longbox(&["status"]).ok();
    server.stop("TERM");
    let folder = fs::read_dir(server.data().join("snapshots"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut snapshot = fs::read(folder.join("256")).unwrap();
    snapshot[200] ^= 1;
    fs::write(folder.join("256"), snapshot).unwrap();
    server.restart();
    assert_eq!(server.longbox(&["status"]).ok(), status);
    assert_has(&server.log(), &["the snapshot at revision 256 is damaged"]);
}

/// Damages the store, sees it fail its check with `advice`, salvages it, and serves the result.
fn salvaged(advice: &str, damage: fn(&mut Vec<u8>)) -> (Server, String) {
    let mut server = two_campaigns();
    write_notes(&server, "test", 2..=12, 3000);
    write_notes(&server, "other", 2..=12, 10);
    server.stop("TERM");
    let file = server.data().join("log/db");
    let mut bytes = fs::read(&file).unwrap();
    damage(&mut bytes);
    fs::write(file, bytes).unwrap();

    assert_has(
        &server.offline(&["check", "--data", "data"]).fails(1),
        &[advice],
    );
    let report = server.offline(&["salvage", "saved", "--data", "data"]).ok();
    fs::rename(server.data(), server.home.path().join("damaged")).unwrap();
    server.offline(&["restore", "saved", "--data", "data"]).ok();
    server.restart();
    for campaign in ["test", "other"] {
        server.longbox(&["audit", "--campaign", campaign]).ok();
    }
    (server, report)
}

fn places<'a>(bytes: &'a [u8], text: &'a str) -> impl Iterator<Item = usize> + 'a {
    (0..bytes.len()).filter(move |&place| bytes[place..].starts_with(text.as_bytes()))
}

#[test]
fn after_a_flipped_bit_salvage_recovers_every_other_commit() {
    // sled may have written the commit more than once.
    let (server, report) = salvaged("run `check` again", |bytes| {
        Vec::from_iter(places(bytes, "entry-7-xxxxxxxxxxx"))
            .into_iter()
            .for_each(|place| bytes[place] ^= 1)
    });
    assert_has(
        &report,
        &[
            "\"test\": recovered through revision 6, of 12",
            "Revision 7 is lost. The 5 intact commits",
            "\"other\": recovered through revision 12\n",
        ],
    );
    let strays = report
        .split_whitespace()
        .find(|word| word.ends_with(".jsonl"))
        .unwrap();
    assert_has(
        &fs::read_to_string(server.home.path().join(strays)).unwrap(),
        &["entry-8-", "entry-12-"],
    );
    // Each has gained the commit that starts fresh dice.
    assert_eq!((server.revision("test"), server.revision("other")), (7, 13));
}

#[test]
fn a_store_whose_file_is_cut_short_or_wiped_is_refused() {
    let damages: [fn(&mut Vec<u8>); 2] = [|bytes| bytes.truncate(100), |bytes| bytes.fill(0x55)];
    for damage in damages {
        let mut server = two_campaigns();
        server.restart();
        server.stop("TERM");
        let file = server.data().join("log/db");
        let mut bytes = fs::read(&file).unwrap();
        damage(&mut bytes);
        fs::write(file, bytes).unwrap();
        let start = server.offline(&["--listen", "127.0.0.1:0", "--data", "data"]);
        assert_has(&start.fails(1), &["the store in", "longbox-server salvage"]);
    }
}

#[test]
fn after_a_truncation_salvage_recovers_what_is_left() {
    let (server, report) = salvaged("longbox-server salvage", |bytes| {
        let cut = places(bytes, "entry-10-").next().unwrap();
        bytes.truncate(cut);
    });
    assert_has(
        &report,
        &[
            "\"test\": recovered through revision 9, of 12",
            "\"other\": recovered through revision 1, of 12",
        ],
    );
    assert_has(
        &server.longbox(&["log", "--campaign", "test"]).ok(),
        &["entry-9-"],
    );
}

/// A limit on the size of a file fails a write as a full disk does, and needs no root.
#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn on_a_full_disk_it_reads_what_it_can_reports_itself_unhealthy_and_loses_nothing() {
    let mut server = two_campaigns();
    server.wrapper = "trap '' XFSZ; ulimit -f 3000; exec \"$@\"".to_owned();
    server.restart();
    let (note, mut acknowledged) = ("n".repeat(9000), 1);
    let refusal = loop {
        match server.longbox(&["note", &note, "--campaign", "test"]) {
            ran if ran.code == 0 => acknowledged += 1,
            ran => break ran.fails(1),
        }
    };
    assert_has(&refusal, &["can no longer write", "free some disk space"]);
    assert_has(&server.http("/healthz", &[], ""), &[" 503 "]);
    assert_has(&server.longbox(&["campaign", "list"]).ok(), &["other"]);
    // Whether sled still has a page that it failed to move is up to its cache.
    let read_or_told_why = |line: &[&str]| match server.longbox(line) {
        ran if ran.code == 0 => Some(ran.ok()),
        ran => {
            assert_has(&ran.fails(1), &["free some disk space"]);
            None
        }
    };
    if let Some(log) = read_or_told_why(&["log", "--json", "--campaign", "test"]) {
        assert_eq!(log.lines().count() as u64, acknowledged);
    }
    read_or_told_why(&["backup", "while-full"]);

    server.wrapper.clear();
    server.restart();
    assert_has(&server.http("/healthz", &[], ""), &[" 200 "]);
    assert!(server.revision("test") >= acknowledged);
    assert_eq!(server.revision("other"), 1);
    server.longbox(&["audit", "--campaign", "test"]).ok();
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_panic_in_one_games_rules_costs_one_call() {
    let server = Server::start_in(
        &format!(
            "shift; exec '{}' \"$@\"",
            env!("CARGO_BIN_EXE_faulty-server")
        ),
        &[],
    );
    server
        .longbox(&["campaign", "new", "sound", "--game", "faserip"])
        .ok();
    server
        .longbox(&["campaign", "new", "faulty", "--game", "faulty"])
        .ok();
    for line in [&["fight", "start"][..], &["bookmark", "here"], &["status"]] {
        assert_has(
            &server.longbox(line).fails(1),
            &["a fault of its own", "Nothing was logged"],
        );
    }
    assert_has(
        &server.http("/t/faulty", &[&format!("cookie: longbox={ADMIN}")], ""),
        &[" 500 ", "a fault of its own", "default-src 'none'"],
    );
    server
        .script("roll d6\nexpect revision 2\ncampaign use sound\nroll d6\nstatus")
        .ok();
    assert_has(&server.log(), &["in deciding", "in folding", "in showing"]);
    assert!(!server.log().contains('\u{1b}'));
}
