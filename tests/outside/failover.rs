//! A die that anyone has seen is never dealt again, however a database comes to go backwards.

use std::fs;

use crate::harness::*;
use crate::postgres::Postgres;

fn with_campaign(flags: &[&str]) -> Server {
    let server = Server::start_with(flags);
    server
        .longbox(&["campaign", "new", "test", "--game", "faserip"])
        .ok();
    server
}

fn wait_for_the_database(server: &Server) {
    wait_until("it has the database again", || {
        server.longbox(&["campaign", "list"]).code == 0
    });
}

#[test]
fn a_failover_under_two_servers_starts_fresh_dice_once() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let (east, west) = (with_campaign(&flags), Server::start_with(&flags));
    postgres.copy();
    wait_for_the_database(&east);
    // A restart that loses nothing is no setback.
    let seen = east.faces("test");
    assert_eq!((east.revision("test"), west.revision("test")), (6, 6));

    postgres.fail_over(false);
    wait_for_the_database(&west);
    west.assert_has_fresh_dice("test", 1, &seen);
    wait_for_the_database(&east);
    east.longbox(&["roll", "d6"]).ok();
    assert_eq!(east.revision("test"), 8);
    assert_has(&west.log(), &["it has lost revision 6"]);
}

#[test]
fn a_failover_is_noticed_in_a_campaign_that_is_not_loaded() {
    let postgres = Postgres::start();
    let server = with_campaign(&["--database", &postgres.url, "--unload-after", "50ms"]);
    postgres.copy();
    wait_for_the_database(&server);
    let seen = server.faces("test");
    wait_until("it unloads", || {
        server.metric("longbox_campaigns_loaded") == 0
    });
    postgres.fail_over(false);
    wait_for_the_database(&server);
    server.assert_has_fresh_dice("test", 1, &seen);
}

#[test]
fn a_server_that_was_down_tells_by_its_marks_and_the_others_learn_from_it() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let mut server = with_campaign(&flags);
    postgres.copy();
    wait_for_the_database(&server);
    let seen = server.faces("test");
    server.kill();
    postgres.fail_over(false);
    server.restart_with(&flags);
    server.kill();
    assert_has(&server.log(), &["ERROR", "it has lost revision 6"]);
    Server::start_with(&flags).assert_has_fresh_dice("test", 1, &seen);
}

#[test]
fn a_server_with_no_marks_tells_a_promoted_replica() {
    let postgres = Postgres::start();
    // Nothing that it asks of the database needs a superuser.
    postgres.sql("CREATE ROLE plain LOGIN; GRANT CREATE ON SCHEMA public TO plain");
    let url = format!("{} user=plain", postgres.url);
    let flags = ["--database", &url];
    let mut server = with_campaign(&flags);
    postgres.copy();
    wait_for_the_database(&server);
    let seen = server.faces("test");
    server.kill();
    fs::remove_dir_all(server.data()).unwrap();
    postgres.fail_over(true);
    server.restart_with(&flags);
    server.assert_has_fresh_dice("test", 1, &seen);
    assert_has(&server.log(), &["promoted replica", "timeline 00000002"]);
}

#[test]
fn a_server_with_no_marks_tells_a_copied_database() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let mut server = with_campaign(&flags);
    server.kill();
    postgres.sql("CREATE DATABASE stale TEMPLATE postgres");
    server.restart_with(&flags);
    let seen = server.faces("test");
    let stale = format!("{} dbname=stale", postgres.url);
    Server::start_with(&["--database", &stale]).assert_has_fresh_dice("test", 1, &seen);
}

#[test]
fn rows_that_go_from_under_an_open_connection_start_fresh_dice_each_time() {
    let postgres = Postgres::start();
    let server = with_campaign(&["--database", &postgres.url]);
    server.script("note two\nnote three").ok();
    for setback in [3, 1] {
        let seen = server.faces("test");
        postgres.sql(&format!(
            "DELETE FROM longbox_commits WHERE revision > {setback}"
        ));
        server.assert_has_fresh_dice("test", setback, &seen);
    }
}
