//! Backing up, restoring, retiring and deleting.

use std::fs;

use crate::harness::*;

#[test]
fn a_backup_made_during_play_restores_with_its_seats_and_fresh_dice() {
    let mut server = Server::with_cast();
    let player = server.invite(&["Ann", "--plays", "Stalker"]);
    let roll = |server: &Server| {
        server
            .longbox_as(&player, &["roll", "8d1000000", "--quiet"])
            .ok()
    };
    roll(&server);
    std::thread::scope(|scope| {
        let play = scope.spawn(|| server.script(&"roll d6\n".repeat(100)).ok());
        while !play.is_finished() {
            server.longbox(&["backup", "during"]).ok();
        }
    });
    server.longbox_as(&player, &["backup", "stolen"]).fails(1);
    server.longbox(&["backup", "after"]).ok();
    let (log, next_roll) = (server.longbox(&["log"]).ok(), roll(&server));

    server.stop("TERM");
    assert_has(
        &server
            .offline(&["restore", "after", "--data", "data"])
            .fails(1),
        &["has campaigns in it already"],
    );
    server
        .offline(&["restore", "during", "--data", "elsewhere"])
        .ok();
    fs::remove_dir_all(server.data()).unwrap();
    server.offline(&["restore", "after", "--data", "data"]).ok();
    server.restart();
    assert!(server.longbox(&["log"]).ok().starts_with(&log));
    assert_ne!(roll(&server), next_roll);
    // The secrets came along, so the rolls from before can still be checked.
    assert_has(
        &server.longbox(&["audit", "--json"]).ok(),
        &["\"rollsVerified\":\"101\""],
    );
}

#[test]
fn a_backup_that_is_cut_or_altered_restores_nothing() {
    let server = Server::with_cast();
    server.longbox(&["backup", "whole"]).ok();
    let whole = fs::read(server.home.path().join("whole")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 100] ^= 1;
    for (bytes, message) in [
        (&whole[..whole.len() - 38], "cut short"),
        (&flipped, "damaged or altered"),
        (b"{\"longbox\":1}", "not a longbox backup"),
    ] {
        server.save("bad", bytes);
        assert_has(
            &server
                .offline(&["restore", "bad", "--data", "new"])
                .fails(1),
            &[message, "Nothing was restored"],
        );
    }
    server.offline(&["restore", "whole", "--data", "new"]).ok();
    assert_has(
        &server.offline(&["check", "--data", "mistyped"]).fails(1),
        &["no store"],
    );
}

#[test]
fn scheduled_backups_keep_the_newest_and_leave_other_files_alone() {
    let mut server = Server::with_cast();
    let folder = server.home.path().join("backups");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("longbox-by-hand.backup"), "").unwrap();
    server.restart_with(&[
        "--backup-dir",
        "backups",
        "--backup-every",
        "100ms",
        "--backup-keep",
        "2",
    ]);
    let names = || {
        Vec::from_iter(
            fs::read_dir(&folder)
                .unwrap()
                .map(|file| file.unwrap().file_name().into_string().unwrap())
                .filter(|name| name.starts_with("longbox-0")),
        )
    };
    wait_until("a fourth backup is made", || {
        names().iter().any(|name| name.as_str() > "longbox-000004")
    });
    server.stop("TERM");
    assert_eq!(names().len(), 2);
    assert!(folder.join("longbox-by-hand.backup").exists());
    server
        .offline(&[
            "restore",
            &format!("backups/{}", names()[0]),
            "--data",
            "new",
        ])
        .ok();
}

#[test]
fn a_deleted_campaign_is_not_restored_into_the_folder_that_would_erase_it_again() {
    let mut server = Server::with_cast();
    server
        .script("backup saved\ncampaign retire test\ncampaign delete test")
        .ok();
    server.stop("TERM");
    assert_has(
        &server
            .offline(&["restore", "saved", "--data", "data"])
            .fails(1),
        &["new folder"],
    );
}

#[test]
fn a_campaign_is_retired_and_only_then_deleted_for_good() {
    let mut server = Server::with_cast();
    let referee = server.invite(&["Gwen", "--referee"]);
    server
        .longbox_as(&referee, &["campaign", "retire", "test"])
        .fails(1);
    assert_has(
        &server.longbox(&["campaign", "delete", "test"]).fails(1),
        &["Only a retired"],
    );
    server.script("campaign retire test\nrefuse --reason CAMPAIGN_RETIRED roll d6\nrefuse --reason CAMPAIGN_RETIRED undo\nexpect Stalker htc 50\ncampaign reopen test\nroll d6\ncampaign retire test\naudit").ok();
    assert_has(&server.longbox(&["campaign", "list"]).ok(), &["(retired)"]);
    server.longbox(&["campaign", "delete", "test"]).ok();
    assert_has(
        &server.longbox_as(&referee, &["status"]).fails(1),
        &["token"],
    );
    server
        .longbox(&["campaign", "new", "test", "--game", "faserip"])
        .ok();

    server.restart();
    server.script("expect revision 1").ok();
    server.stop("TERM");
    assert_eq!(
        server
            .offline(&["salvage", "saved", "--data", "data"])
            .ok()
            .matches("recovered")
            .count(),
        1
    );
}

#[test]
fn a_restore_is_finished_by_running_it_again_unless_the_store_has_been_used() {
    let server = Server::with_cast();
    // Restoring this leaves what a restore of the next does if it stops after listing one campaign.
    server.longbox(&["backup", "first"]).ok();
    server
        .script("campaign new zebra --game faserip\nbackup both")
        .ok();
    server.script("roll d6 --campaign test\nbackup later").ok();
    let restore = |file: &str| server.offline(&["restore", file, "--data", "new"]);
    let check = || server.offline(&["check", "--data", "new"]).ok();

    restore("first").ok();
    let half = check();
    assert_has(
        &restore("later").fails(1),
        &["not this backup's", "Nothing was changed"],
    );
    assert_eq!(check(), half);
    for _and_again in 0..2 {
        restore("both").ok();
        assert_has(
            &check(),
            &[
                "\"test\": sound, through revision 5",
                "\"zebra\": sound, through revision 2",
            ],
        );
    }
    assert_has(&restore("first").fails(1), &["not this backup's"]);
}

#[test]
fn a_half_restored_store_that_has_been_played_in_is_left_alone() {
    let mut server = Server::with_cast();
    server
        .script("backup first\ncampaign new zebra --game faserip\nbackup both")
        .ok();
    server.kill();
    fs::remove_dir_all(server.data()).unwrap();
    server.offline(&["restore", "first", "--data", "data"]).ok();
    server.restart();
    server.script("roll d6 --campaign test").ok();
    server.kill();
    // Not even once fresh dice have made its last commit look like a restore's.
    fs::remove_file(server.data().join("high-water")).unwrap();
    server.restart();
    assert_eq!(server.revision("test"), 7);
    server.kill();
    assert_has(
        &server
            .offline(&["restore", "both", "--data", "data"])
            .fails(1),
        &["have been played in"],
    );
    assert_eq!(
        server.offline(&["check", "--data", "data"]).ok(),
        "\"test\": sound, through revision 7\nEvery campaign is sound.\n"
    );
}
