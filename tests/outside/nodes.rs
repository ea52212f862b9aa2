//! Two servers on one PostgreSQL.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use longbox_client::{Client, Update};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{RunLineRequest, SubscribeRequest};
use tokio::task::JoinSet;

use crate::harness::*;
use crate::postgres::Postgres;

async fn client(server: &Server) -> Client {
    Client::connect(&server.url.parse().unwrap())
        .await
        .unwrap()
        .with_token(ADMIN)
        .unwrap()
}

/// Gives every command to both servers in turn, with one request id, until it is told to stop.
async fn write(
    clients: [Client; 2],
    name: usize,
    done: Arc<AtomicUsize>,
    goal: Arc<AtomicUsize>,
) -> Vec<(u64, String)> {
    let mut commits = Vec::new();
    while done.load(Relaxed) < goal.load(Relaxed) {
        let line = ["roll 3d6", "set Stalker htc 40", "note to self", "undo"][commits.len() % 4]
            .to_owned();
        let request = RunLineRequest {
            line,
            request_id: format!("{name}-{}", commits.len()),
            ..Default::default()
        };
        let mut answers = Vec::new();
        for client in clients.iter().cycle().skip(name % 2).take(2) {
            answers.push(loop {
                match client.run_line(request.clone()).await {
                    Ok(answer) => break answer.reply,
                    Err(error) => assert!(error.is_transient(), "{error}"),
                }
            });
        }
        let [Some(Reply::Commit(first)), Some(Reply::Commit(again))] = &answers[..] else {
            panic!("{answers:?}")
        };
        assert_eq!(first.hash, again.hash);
        commits.push((first.revision, first.hash.clone()));
        done.fetch_add(1, Relaxed);
    }
    commits
}

/// Every commit up to the closing note.
async fn follow(client: Client) -> Vec<(u64, String)> {
    let mut subscription = client
        .subscribe(SubscribeRequest {
            after_revision: Some(0),
            ..Default::default()
        })
        .await
        .unwrap();
    let mut seen = Vec::new();
    loop {
        if let Update::Commit(commit) = subscription.next().await.unwrap() {
            seen.push((commit.revision, commit.hash));
            if commit.line == "note end" {
                return seen;
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_servers_keep_one_log_through_a_kill_and_a_database_restart() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let (mut east, west) = (Server::start_with(&flags), Server::start_with(&flags));
    east.longbox(&["campaign", "new", "test", "--game", "golden-heroes"])
        .ok();
    west.script(CAST[0]).ok();
    let player = east.invite(&["Ann", "--plays", "Stalker"]);

    let clients = [client(&east).await, client(&west).await];
    let followers = JoinSet::from_iter(clients.clone().map(follow));
    let (done, goal) = (
        Arc::new(AtomicUsize::new(0)),
        Arc::new(AtomicUsize::new(usize::MAX)),
    );
    let writers = JoinSet::from_iter(
        (0..6).map(|name| write(clients.clone(), name, Arc::clone(&done), Arc::clone(&goal))),
    );
    let play_on = || {
        let enough = done.load(Relaxed) + 100;
        wait_until("100 more commits land", || done.load(Relaxed) >= enough);
    };
    play_on();
    east.restart_in_place_with(&flags);
    play_on();
    postgres.control("stop").ok();
    wait_until("it reports itself unhealthy", || {
        west.http("/healthz", &[], "").contains(" 503 ")
    });
    postgres.control("start").ok();
    play_on();
    goal.store(0, Relaxed);
    let written = writers.join_all().await.concat();
    wait_until("it is healthy again", || {
        west.http("/healthz", &[], "").contains(" 200 ")
    });
    west.script("note end").ok();

    let head = 3 + written.len() as u64 + 1;
    for seen in tokio::time::timeout(Duration::from_secs(60), followers.join_all())
        .await
        .unwrap()
    {
        assert!(seen.iter().map(|(revision, _)| *revision).eq(1..=head));
        assert_eq!(
            BTreeMap::from_iter(seen[3..seen.len() - 1].to_vec()),
            BTreeMap::from_iter(written.clone())
        );
    }
    assert_eq!(
        east.longbox(&["status"]).ok(),
        west.longbox(&["status"]).ok()
    );
    east.script("dice reveal\naudit").ok();

    west.longbox_as(&player, &["status"]).ok();
    let mut stream = west
        .api_as(&player)
        .history()
        .subscribe(SubscribeRequest::default())
        .await
        .unwrap()
        .into_inner();
    east.longbox(&["revoke", "Ann"]).ok();
    assert_has(
        &west.longbox_as(&player, &["status"]).fails(1),
        &["revoked"],
    );
    while stream.message().await.is_ok() {}

    east.script("campaign retire test\ncampaign delete test\ncampaign new test --game faserip")
        .ok();
    west.script("expect revision 1").ok();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_is_one_statement_while_no_other_server_writes() {
    let postgres = Postgres::start();
    postgres.sql("ALTER SYSTEM SET log_statement = 'all'");
    postgres.sql("SELECT pg_reload_conf()");
    let server = Server::start_with(&["--database", &postgres.url]);
    server.script("campaign new test --game faserip").ok();
    let ann = server.api_as(&server.invite(&["Ann"]));
    let admin = server.api().in_campaign("test");
    let statements = || {
        let log = std::fs::read_to_string(postgres.data().with_file_name("log")).unwrap();
        log.split("LOG:")
            .filter(|it| it.contains("longbox_commits"))
            .count()
    };
    let before = statements();
    for _ in 0..10 {
        ann.run("roll d6").await;
        admin.run("roll d6").await;
    }
    // An idle owner looks at its log now and then.
    assert!(
        (20..25).contains(&(statements() - before)),
        "{}",
        statements() - before
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_that_has_not_heard_of_a_commit_answers_no_command_from_what_it_knew() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let (east, west) = (Server::start_with(&flags), Server::start_with(&flags));
    east.script("campaign new test --game faserip").ok();
    let ann = west.api_as(&west.invite(&["Ann"]));
    let (east, west) = (east.api(), west.api().in_campaign("test"));
    // West writes last, and then goes deaf for the second that its listener takes to come back.
    let behind_its_back = async |line: &str| {
        west.run("roll d6").await;
        postgres.sql("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'");
        east.run(line).await
    };
    let added = behind_its_back("add Wren").await;
    assert_eq!(west.run("damage Wren 1").await.revision, added.revision + 1);
    behind_its_back("remove Wren").await;
    assert_eq!(west.refusal("damage Wren 1").await, "UNKNOWN_CHARACTER");
    behind_its_back("revoke Ann").await;
    assert_eq!(ann.refusal("roll d6").await, "BAD_TOKEN");
}

#[test]
fn an_organisers_quota_holds_across_servers_and_a_start_without_the_database_is_refused() {
    let postgres = Postgres::start();
    let flags = ["--database", &postgres.url];
    let (mut east, west) = (Server::start_with(&flags), Server::start_with(&flags));
    east.script("campaign new lobby --game faserip").ok();
    let ann = east.invite(&["Ann"]);
    east.script("organiser Ann --campaigns 1").ok();
    let new = |server: &Server, name| {
        server.longbox_as(&ann, &["campaign", "new", name, "--game", "faserip"])
    };
    new(&west, "first").ok();
    assert_has(&new(&east, "second").fails(1), &["You may have 1 campaign"]);
    east.longbox_as(&ann, &["roll", "d6", "--campaign", "first"])
        .ok();

    east.kill();
    let refused = east
        .offline(&["--data", "data", "--listen", "127.0.0.1:0"])
        .fails(1);
    assert_has(&refused, &["campaigns are in PostgreSQL", "--database"]);
}

#[test]
fn backup_and_restore_move_a_server_to_postgresql_and_back() {
    let postgres = Postgres::start();
    let mut server = Server::with_cast();
    let player = server.invite(&["Ann", "--plays", "Stalker"]);
    for store in [["--database", &postgres.url], ["--data", "data"]] {
        let log = server.longbox(&["log"]).ok();
        server.longbox(&["backup", "moving"]).ok();
        server.kill();
        std::fs::remove_dir_all(server.data()).ok();
        server
            .offline(&[&["restore", "moving"], &store[..]].concat())
            .ok();
        server.offline(&[&["check"], &store[..]].concat()).ok();
        server.restart_with(if store[0] == "--data" { &[] } else { &store });
        assert!(server.longbox(&["log"]).ok().starts_with(&log));
        server.longbox_as(&player, &["roll", "d6"]).ok();
    }
}
