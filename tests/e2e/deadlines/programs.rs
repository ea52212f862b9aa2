//! Against the real programs, on the real clock.

use std::time::{Duration, SystemTime};

use longbox_store::{Log, SledLog};

use super::{HOUR, NOTHING};
use crate::harness::*;

#[test]
fn the_inbox_is_a_line_and_is_on_the_front_page() {
    let server = duelling_server();
    let token = server.invite(&["Ann", "--plays", "Hero"]);
    let wanted = ["s turn in round 1.", "since 2", "falls in 24h"];
    assert_has(&server.longbox_as(&token, &["inbox"]).ok(), &wanted);
    assert_eq!(server.longbox_as(&token, &["inbox", "--quiet"]).ok(), "1\n");
    assert_eq!(
        server.longbox(&["inbox"]).ok(),
        "Nothing is waiting for you.\n"
    );
    let cookie = format!("cookie: longbox-seat-1={token}");
    assert_has(&server.http("/t/test/held", &[&cookie], ""), &wanted);

    let admins = || server.tab(ADMIN).get("/").ok().texts(".inbox a");
    assert_eq!(admins(), NOTHING);
    server.script("next").ok();
    assert_eq!(admins(), ["It is Foe's turn in round 1."]);
}

#[test]
fn a_killed_server_settles_each_wait_once_even_if_its_alarms_are_lost() {
    for loses_alarms in [false, true] {
        let mut server = duelling_server();
        server.script("setting deadline 1s").ok();
        server.kill();
        if loses_alarms {
            std::fs::remove_file(server.data().join("alarms")).unwrap();
        }
        server.restart();
        assert_three_fall_and_it_pauses(&server);
    }
}

#[test]
fn a_restored_backup_keeps_its_deadlines() {
    let mut server = duelling_server();
    server.longbox(&["backup", "saved"]).ok();
    server.kill();
    std::fs::remove_dir_all(server.data()).unwrap();
    server.offline(&["restore", "saved", "--data", "data"]).ok();
    let store = SledLog::open(&server.data()).unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let alarms = runtime.block_on(store.alarms(9)).unwrap();
    let due = SystemTime::UNIX_EPOCH + Duration::from_nanos(alarms[0].due);
    let left = due.duration_since(SystemTime::now()).unwrap();
    assert_eq!(
        left.as_secs() / HOUR,
        17,
        "the reminder is 18 hours after the turn began"
    );
}
