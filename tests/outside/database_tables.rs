//! Tables are made only when they are missing or old, and never by `check`.

use std::path::Path;

use tempfile::TempDir;

use crate::harness::*;
use crate::postgres::{Postgres, attempt};

const TABLES: &str = "SELECT count(*) FROM pg_tables WHERE tablename LIKE 'longbox%'";
const GRANT: &str = "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO plain";
const RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/format-1");

/// The tables as the first release left them.
fn of_the_first_release() -> Postgres {
    let postgres = Postgres::start();
    postgres.sql(include_str!("format-1.sql"));
    postgres
}

/// Runs `check`, and fails if that made the database write.
fn check(postgres: &Postgres) -> Ran {
    let next_transaction = "SELECT pg_snapshot_xmax(pg_current_snapshot())";
    let (before, home) = (postgres.sql(next_transaction), TempDir::new().unwrap());
    let words = ["check", "--database", &postgres.url];
    let ran = Ran::from(server_command(&home).args(words), b"");
    assert_eq!(postgres.sql(next_transaction), before, "it wrote");
    ran
}

#[test]
fn the_first_releases_tables_open_whole() {
    let postgres = of_the_first_release();
    let checked = check(&postgres);
    assert_eq!(checked.stderr, "");
    assert_eq!(checked.ok().matches(": sound, through").count(), 4);
    assert_eq!(postgres.sql(TABLES), "3");

    // A schema of the role's own name now comes first in its path.
    postgres.sql("CREATE SCHEMA longbox");
    let server = Server::start_with(&["--database", &postgres.url]);
    assert_eq!(
        postgres.sql(&format!("{TABLES} AND schemaname <> 'public'")),
        "0"
    );
    assert_eq!(postgres.sql("SELECT count(*) FROM longbox_setbacks"), "0");
    for name in ["faserip", "forgotten-futures", "golden-heroes"] {
        let token = std::fs::read_to_string(format!("{RELEASE}/{name}.token")).unwrap();
        assert_has(&server.longbox_as(token.trim(), &["status"]).ok(), &[name]);
        server.audit_and_extend(name, &Path::new(RELEASE).join(name));
    }
    // 50, less 7 after a snapshot that this release must pass over.
    server.script("expect Stalker htc 43 --campaign long").ok();
    server.longbox(&["backup", "whole"]).ok();
    assert_lacks(&server.log(), &["ERROR", "WARN"]);
}

#[test]
fn the_second_releases_tables_open_whole() {
    let release = Path::new(RELEASE).with_file_name("release-2");
    let postgres = Postgres::start();
    postgres.sql(&std::fs::read_to_string(release.join("tables.sql")).unwrap());
    assert_eq!(check(&postgres).ok().matches(": sound, through").count(), 3);
    let server = Server::start_with(&["--database", &postgres.url]);
    for name in ["faserip", "forgotten-futures", "golden-heroes"] {
        server.audit_and_extend(name, &release.join(name));
    }
    // A dump in another cluster may be stale, so each campaign gets fresh dice.
    assert_eq!(server.log().matches("started fresh dice").count(), 3);
}

#[test]
fn a_role_that_cannot_make_tables_is_refused_only_while_some_are_missing() {
    let postgres = of_the_first_release();
    postgres.sql(&format!("CREATE ROLE plain LOGIN; {GRANT}"));
    let plain = format!("{} user=plain", postgres.url);
    let refusal = attempt(&plain).unwrap_err();
    assert_has(&refusal, &["lacks the tables longbox_alarms", "may CREATE"]);
    assert_lacks(&refusal, &["longbox_commits"]);

    attempt(&postgres.url).unwrap();
    assert_has(
        &attempt(&plain).unwrap_err(),
        &["permission denied for table", "Grant"],
    );
    // Some hosts keep this from their customers.
    postgres.sql(&format!(
        "{GRANT}; REVOKE EXECUTE ON FUNCTION pg_control_system FROM PUBLIC"
    ));
    let server = Server::start_with(&["--database", &plain]);
    let life =
        "campaign new test --game faserip\nroll d6\ncampaign retire test\ncampaign delete test";
    server.script(life).ok();
    assert_has(&server.log(), &["hides its timeline"]);
    assert_lacks(&server.log(), &["making tables"]);
}

#[test]
fn check_and_compact_say_that_the_wrong_database_has_no_store() {
    let postgres = Postgres::start();
    assert_has(&check(&postgres).fails(1), &["there is no store in it"]);
    let (home, words) = (
        TempDir::new().unwrap(),
        ["compact", "--database", &postgres.url],
    );
    let compacted = Ran::from(server_command(&home).args(words), b"");
    assert_has(&compacted.fails(1), &["there is no store in it"]);
    assert_eq!(postgres.sql(TABLES), "0");
}
