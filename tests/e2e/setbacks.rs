//! A die that anyone has seen is never dealt again, however a data folder comes to go backwards.

use std::fs;

use crate::harness::*;

/// A stopped server whose folder was copied to `older` at revision 1, and the faces rolled since.
fn rolled_after_a_copy() -> (Server, Vec<String>) {
    let mut server = Server::with_campaign();
    server.stop("TERM");
    copy_folder(&server.data(), &server.home.path().join("older"));
    server.restart();
    let seen = server.faces("test");
    server.stop("TERM");
    assert!(!server.log().contains("backwards"));
    (server, seen)
}

#[test]
fn giving_commits_up_starts_fresh_dice() {
    let (mut server, seen) = rolled_after_a_copy();
    // Only sled's own files go back, so the folder does not look like a copy.
    for entry in fs::read_dir(server.data().join("log"))
        .unwrap()
        .map(Result::unwrap)
    {
        if entry.file_name().to_string_lossy().starts_with("snap.") {
            fs::remove_file(entry.path()).unwrap();
        }
    }
    fs::copy(
        server.home.path().join("older/log/db"),
        server.data().join("log/db"),
    )
    .unwrap();
    let refusal = server.offline(&["check", "--data", "data"]).fails(1);
    assert_has(&refusal, &["revisions 2 to 6", "high-water"]);
    fs::remove_file(server.data().join("high-water")).unwrap();

    // This writes new marks, and the need for fresh dice must outlast it.
    let check = server.offline(&["check", "--data", "data"]);
    assert_has(&check.stderr, &["ERROR", "its high-water mark is gone"]);
    check.ok();
    server.restart();
    server.assert_has_fresh_dice("test", 1, &seen);

    server.restart();
    assert_eq!(server.revision("test"), 7);
}

#[test]
fn a_folder_put_back_from_a_copy_starts_fresh_dice() {
    let (mut server, seen) = rolled_after_a_copy();
    fs::remove_dir_all(server.data()).unwrap();
    fs::rename(server.home.path().join("older"), server.data()).unwrap();
    server.restart();
    server.assert_has_fresh_dice("test", 1, &seen);
    assert_has(&server.log(), &["the data folder is a copy"]);
}

#[test]
fn a_folder_that_is_only_renamed_keeps_its_dice() {
    let (mut server, _) = rolled_after_a_copy();
    let aside = server.home.path().join("aside");
    fs::rename(server.data(), &aside).unwrap();
    server.offline(&["check", "--data", "aside"]).ok();
    fs::rename(aside, server.data()).unwrap();
    server.restart();
    assert_eq!(server.revision("test"), 6);
}

#[test]
fn what_is_salvaged_and_restored_has_fresh_dice() {
    let (mut server, seen) = rolled_after_a_copy();
    server
        .offline(&["salvage", "saved", "--data", "older"])
        .ok();
    fs::remove_dir_all(server.data()).unwrap();
    server.offline(&["restore", "saved", "--data", "data"]).ok();
    server.restart();
    assert_eq!(server.revision("test"), 2);
    assert!(server.faces("test").iter().all(|roll| !seen.contains(roll)));
}
