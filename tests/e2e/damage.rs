//! A fault in one campaign stays in that campaign, on sled.

use std::fs;

use longbox_ledger::backup::{Reader, Writer};
use longbox_proto::v1::BackUpRequest;
use longbox_proto::v1::backup_entry::Entry;

use crate::harness::*;

/// A stopped server. sled indexes what it holds only at a start, and meets damage differently after.
fn three_campaigns_at_rest(is_indexed: bool) -> Server {
    let mut server = Server::start();
    three_campaigns(&server);
    if is_indexed {
        server.restart();
    }
    server.stop("TERM");
    server
}

/// Flips a bit in every copy of `text`.
fn flip_in(bytes: &mut [u8], text: &str) {
    for place in 0..bytes.len() {
        if bytes[place..].starts_with(text.as_bytes()) {
            bytes[place] ^= 1;
        }
    }
}

/// Damages the stored commit that holds `text`.
pub fn flip(server: &Server, text: &str) {
    let file = server.data().join("log/db");
    let mut bytes = fs::read(&file).unwrap();
    flip_in(&mut bytes, text);
    fs::write(file, bytes).unwrap();
}

fn assert_a_flipped_bit_stays_in_two(text: &str, sound: u64) {
    for is_indexed in [false, true] {
        let mut server = three_campaigns_at_rest(is_indexed);
        flip(&server, text);
        server.restart();
        assert_the_fault_stays_in_two(&mut server, &[], sound);
    }
}

#[test]
fn a_flipped_bit_in_the_first_commit_stays_in_its_campaign() {
    assert_a_flipped_bit_stays_in_two("two begins", 0);
}

#[test]
fn a_flipped_bit_in_a_middle_commit_stays_in_its_campaign() {
    assert_a_flipped_bit_stays_in_two("two-entry-20-", 19);
}

#[test]
fn a_flipped_bit_in_the_last_commit_stays_in_its_campaign() {
    assert_a_flipped_bit_stays_in_two("two-entry-40-", 39);
}

#[test]
fn a_campaign_with_a_flipped_bit_in_an_old_commit_is_deleted_and_nobody_else_notices() {
    let mut server = Server::start();
    three_campaigns(&server);
    // Enough after it that it is not in sled's last segment, which is read at every start.
    let filler = format!("note {} --quiet\n", "n".repeat(9000)).repeat(30);
    server
        .script(&format!("campaign new filler --game faserip\n{filler}"))
        .ok();
    server.restart();
    server.stop("TERM");
    flip(&server, "two-entry-20-");
    server.restart();
    server.longbox(&["campaign", "delete", "two"]).ok();
    server.longbox(&["roll", "d6", "--campaign", "one"]).ok();
    server.restart();
    assert_eq!(
        (server.revision("one"), server.revision("three")),
        (HEAD + 1, HEAD)
    );
    assert!(!server.longbox(&["campaign", "list"]).ok().contains("two"));
}

#[tokio::test]
async fn a_backup_names_the_damaged_in_its_last_piece_and_then_fails() {
    let mut server = three_campaigns_at_rest(false);
    flip(&server, "two-entry-20-");
    server.restart();
    let call = server.api().campaigns().back_up(BackUpRequest {}).await;
    let (mut stream, mut pieces) = (call.unwrap().into_inner(), Vec::new());
    let status = loop {
        match stream.message().await {
            Ok(piece) => pieces.push(piece.expect("the call fails")),
            Err(status) => break status,
        }
    };
    assert_eq!(reason(&status), "STORE_DAMAGED");
    assert_has(status.message(), &["`two`"]);
    let [damaged] = &pieces.last().unwrap().damaged[..] else {
        panic!("one is damaged");
    };
    assert_eq!(
        (&*damaged.name, damaged.revision, damaged.last_revision),
        ("two", 19, HEAD)
    );
    server.save(
        "saved",
        Vec::from_iter(pieces.into_iter().flat_map(|piece| piece.data)),
    );
    server.offline(&["restore", "saved", "--data", "new"]).ok();
}

#[test]
fn a_backup_with_a_damaged_campaign_never_displaces_the_last_sound_copy() {
    let mut server = Server::start();
    three_campaigns(&server);
    server.longbox(&["backup", "by-hand"]).ok();
    let home = server.home.path().to_owned();
    let by_hand = fs::read(home.join("by-hand")).unwrap();
    let files = || {
        let files = fs::read_dir(home.join("backups")).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut names = Vec::from_iter(names.filter(|name| name.starts_with("longbox-")));
        names.sort();
        names
    };
    // Leaves the server running, after it has rotated backups at least once.
    let back_up_a_few_times = |server: &mut Server| {
        server.restart_with(&[
            "--backup-dir",
            "backups",
            "--backup-every",
            "50ms",
            "--backup-keep",
            "1",
        ]);
        let made = || server.log().matches("backed up").count();
        let enough = made() + 6;
        wait_until("it has backed up a few times", || made() >= enough);
    };
    back_up_a_few_times(&mut server);
    server.stop("TERM");
    let whole = files();

    flip(&server, "two-entry-20-");
    back_up_a_few_times(&mut server);
    assert_eq!(server.metric("longbox_last_backup_damaged_campaigns"), 1);
    assert_has(
        &server.longbox(&["backup", "by-hand"]).fails(1),
        &["by-hand.damaged"],
    );
    assert_eq!(fs::read(home.join("by-hand")).unwrap(), by_hand);
    server.stop("TERM");
    let with_three_sound = files();
    assert_eq!(
        (&with_three_sound[..1], with_three_sound.len()),
        (&whole[..], 2)
    );

    flip(&server, "three-entry-20-");
    back_up_a_few_times(&mut server);
    server.stop("TERM");
    assert_eq!((&files()[..2], files().len()), (&with_three_sound[..], 3));

    server.restart();
    server
        .script("campaign delete two\ncampaign delete three")
        .ok();
    back_up_a_few_times(&mut server);
    server.stop("TERM");
    assert!(matches!(&files()[..], [only] if only.ends_with("Z.backup")));
}

/// PostgreSQL keeps no checksum of a record, so a backup can hold a last commit that only an audit faults.
#[test]
fn a_restore_cuts_an_unsound_campaign_back_and_restores_the_rest() {
    let server = Server::start();
    three_campaigns(&server);
    server
        .longbox(&["roll", "d1+7000", "--campaign", "two"])
        .ok();
    server.longbox(&["backup", "saved"]).ok();
    let saved = fs::File::open(server.home.path().join("saved")).unwrap();
    let (mut reader, mut writer) = (Reader::new(saved).unwrap(), Writer::default());
    while let Some(mut entry) = reader.read().unwrap() {
        if let Entry::Record(record) = &mut entry {
            flip_in(record, "= 7001");
        }
        writer.add(entry);
    }
    server.save("altered", writer.finish());

    for _and_again in 0..2 {
        let restore = server.offline(&["restore", "altered", "--data", "new"]);
        assert_has(
            &restore.stdout,
            &["40 of its 41 commits", "Revision 41 is unsound"],
        );
        assert_has(
            &restore.fails(1),
            &["1 of the campaigns could be restored only in part"],
        );
    }
    let check = server.offline(&["check", "--data", "new"]).ok();
    assert_eq!(check.matches("sound, through revision 41").count(), 3);
}
