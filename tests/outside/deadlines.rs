//! Deadlines with several servers on one PostgreSQL.

use crate::harness::*;
use crate::postgres::Postgres;

/// A server that has started the duel, with a deadline of a second.
fn duel_on(flags: &[&str]) -> Server {
    let server = Server::start_with(flags);
    (server.longbox(&["campaign", "new", "test", "--game", "faserip"])).ok();
    server.script(&DUEL.join("\n")).ok();
    server.script("setting deadline 1s").ok();
    server
}

#[test]
fn with_two_servers_each_wait_falls_once() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let west = Server::start_with(&flags);
    let east = duel_on(&flags);
    assert_three_fall_and_it_pauses(&west);
    assert_three_fall_and_it_pauses(&east);
}

/// Waits until the alarm has gone, so that no call loads the campaign.
fn assert_it_plays_out_unasked(postgres: &Postgres, server: &Server) {
    wait_until("no alarm is left", || {
        postgres.sql("SELECT count(*) FROM longbox_alarms") == "0"
    });
    assert_has(&server.longbox(&["log"]).ok(), &["deadlines are paused"]);
    assert_three_fall_and_it_pauses(server);
}

#[test]
fn a_server_keeps_the_deadlines_of_one_that_was_killed() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let west = Server::start_with(&flags);
    duel_on(&flags).kill();
    assert_it_plays_out_unasked(&postgres, &west);
}

#[test]
fn the_alarms_are_worked_out_again_if_their_table_is_dropped() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    duel_on(&flags).kill();
    postgres.sql("DROP TABLE longbox_alarms");
    assert_it_plays_out_unasked(&postgres, &Server::start_with(&flags));
}
