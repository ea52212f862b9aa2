//! A fault in one campaign stays in that campaign, on PostgreSQL.

use std::fs;

use crate::harness::*;
use crate::postgres::Postgres;

const OF_TWO: &str = "log = (SELECT id FROM longbox_logs WHERE name = 'two')";

fn assert_damage_stays_in_two(sound: u64, damage: impl FnOnce(&Postgres)) {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let mut server = Server::start_with(&flags);
    three_campaigns(&server);
    server.kill();
    damage(&postgres);
    server.restart_with(&flags);
    assert_the_fault_stays_in_two(&mut server, &flags, sound);
}

fn rewrite(postgres: &Postgres, revision: u64, record: &str) {
    postgres.sql(&format!(
        "UPDATE longbox_commits SET record = {record} WHERE {OF_TWO} AND revision = {revision}"
    ));
}

#[test]
fn a_first_commit_that_does_not_decode_stays_in_its_campaign() {
    assert_damage_stays_in_two(0, |postgres| rewrite(postgres, 1, "substr(record, 1, 99)"));
}

#[test]
fn a_flipped_bit_in_a_middle_commit_stays_in_its_campaign() {
    let flipped = "set_bit(record, 8 * position('-entry-' IN record), 0)";
    assert_damage_stays_in_two(19, |postgres| rewrite(postgres, 20, flipped));
}

#[test]
fn a_last_commit_that_does_not_decode_stays_in_its_campaign() {
    assert_damage_stays_in_two(HEAD - 1, |postgres| {
        rewrite(postgres, HEAD, "substr(record, 1, 99)")
    });
}

#[test]
fn a_missing_row_stays_in_its_campaign() {
    assert_damage_stays_in_two(19, |postgres| {
        postgres.sql(&format!(
            "DELETE FROM longbox_commits WHERE {OF_TWO} AND revision = 20"
        ));
    });
}

/// Its rows cannot be removed, so once it is deleted it is a damaged draft as well.
#[test]
fn a_page_that_postgresql_cannot_read_stays_in_its_campaign() {
    assert_damage_stays_in_two(19, |postgres| {
        // Moves one row to a page that it has to itself, between two runs of padding.
        let padding = "INSERT INTO longbox_commits SELECT 0, REVISIONS, repeat('x', 99)::bytea;";
        let place = postgres.sql(&format!(
            "INSERT INTO longbox_logs VALUES (0, NULL, 0); {}
            WITH moved AS (DELETE FROM longbox_commits WHERE {OF_TWO} AND revision = 20 RETURNING *)
            INSERT INTO longbox_commits SELECT * FROM moved
            RETURNING pg_relation_filepath('longbox_commits'), (ctid::text::point)[0];
            {} CHECKPOINT",
            padding.replace("REVISIONS", "generate_series(1, 200)"),
            padding.replace("REVISIONS", "generate_series(201, 400)"),
        ));
        let (file, page) = place.split_once('|').unwrap();
        postgres.control("stop").ok();
        let (file, start) = (
            postgres.data().join(file),
            8192 * page.parse::<usize>().unwrap(),
        );
        let mut bytes = fs::read(&file).unwrap();
        bytes[start..start + 24].fill(0xff);
        fs::write(file, bytes).unwrap();
        postgres.control("start").ok();
    });
}
