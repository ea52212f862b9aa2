//! The guarantees of a subscription. Each test bears the name that docs/streams.md gives its guarantee.

use longbox_campaign::Caller;
use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::{CommitFilter, SubscribeRequest};
use tokio::task::JoinSet;
use tokio_stream::StreamExt;
use tonic::Code;

use crate::harness::*;

fn after(revision: u64) -> SubscribeRequest {
    SubscribeRequest {
        after_revision: Some(revision),
        ..SubscribeRequest::default()
    }
}

/// Starts `writers` clients who each run `line` `times` times.
fn write(server: &Server, writers: usize, times: usize, line: &str) -> JoinSet<()> {
    let write = |(api, line): (Api, String)| async move {
        for _ in 0..times {
            api.run(&line).await;
        }
    };
    (0..writers)
        .map(|_| write((server.api(), line.to_owned())))
        .collect()
}

#[tokio::test]
async fn strictly_after() {
    let server = Server::with_cast();
    assert_eq!(
        revisions(&server.api().subscribe(0).await.through(4).await),
        [1, 2, 3, 4]
    );
    assert_eq!(
        revisions(&server.api().subscribe(2).await.through(4).await),
        [3, 4]
    );

    let mut from_now = server
        .api()
        .try_subscribe(SubscribeRequest::default())
        .await
        .unwrap();
    server.api().run("roll d6").await;
    assert_eq!(revisions(&from_now.through(5).await), [5]);
}

#[tokio::test]
async fn in_order_once_each() {
    let server = Server::with_campaign();
    let writers = write(&server, 8, 40, "roll d6");
    // Joins with the writes under way, so that it crosses from the log to the live commits.
    server.api().subscribe(0).await.through(50).await;
    let seen = server.api().subscribe(0).await.through(321).await;
    writers.join_all().await;
    assert_eq!(revisions(&seen), Vec::from_iter(1..=321));
    assert_eq!(seen, server.api().log().await);
}

#[tokio::test]
async fn whole_commits() {
    let server = Server::with_cast();
    let api = server.api();
    let filtered = async |characters: &[&str], kinds: &[&str]| {
        let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let filter = Some(CommitFilter {
            characters: owned(characters),
            kinds: owned(kinds),
            ..Default::default()
        });
        api.try_subscribe(SubscribeRequest { filter, ..after(4) })
            .await
    };
    let mut by_character = filtered(&["thug1"], &[]).await.unwrap();
    let mut by_kind = filtered(&[], &["damage_taken"]).await.unwrap();
    let mut by_both = filtered(&["Thug1"], &["damage_taken"]).await.unwrap();

    api.run("roll d6").await;
    let other = api.run("damage Thug2 --htc 1").await;
    let renamed = api.run("set Thug1 name Knuckles").await;
    let punch = api
        .run("attack Stalker Knuckles --with fist --dice 14,6,5,2")
        .await;
    assert_eq!(by_character.through(8).await, [renamed, punch.clone()]);
    assert_eq!(by_kind.through(8).await, [other, punch.clone()]);
    assert_eq!(by_both.through(8).await, [punch]);
    assert_eq!(
        reason(&filtered(&[], &["damage_tken"]).await.unwrap_err()),
        "UNKNOWN_CHOICE"
    );
}

#[tokio::test]
async fn caught_up_once() {
    let server = Server::with_cast();
    let mut feed = server.api().subscribe(3).await;
    server.api().run("roll d6").await;
    server.api().run("roll d6").await;
    let mut seen = Vec::new();
    for _ in 0..4 {
        seen.push(match feed.item().await.unwrap() {
            Item::Commit(commit) => ("commit", commit.revision),
            Item::CaughtUp(cursor) => ("caught up", cursor.revision),
            Item::Heartbeat(cursor) => ("heartbeat", cursor.revision),
        });
    }
    assert_eq!(
        seen,
        [
            ("commit", 4),
            ("caught up", 4),
            ("commit", 5),
            ("commit", 6)
        ]
    );
}

#[tokio::test]
async fn heartbeats() {
    let shelf = Shelf::new(1);
    let campaign = create(&shelf.library(256), "quiet").await;
    let filter = Some(CommitFilter {
        kinds: vec!["noted".into()],
        ..CommitFilter::default()
    });
    let feed = campaign
        .subscribe(&Caller::Admin, SubscribeRequest { filter, ..after(1) })
        .await
        .unwrap();
    let passed_over = commit_in(run(&campaign, "roll d6").await);

    tokio::time::pause();
    let items: Vec<_> = feed.take(3).collect().await;
    for item in &items[1..] {
        let Ok(longbox_campaign::Update::Heartbeat(cursor)) = item else {
            panic!("{item:?}")
        };
        assert_eq!((cursor.revision, &cursor.hash), (2, &passed_over.hash));
    }
}

#[tokio::test]
async fn durable_first() {
    let mut server = Server::with_campaign();
    let mut feed = server.api().subscribe(0).await;
    let mut writers = write(&server, 4, 1000, "roll d6");
    let seen = feed.through(60).await;
    writers.abort_all();
    server.restart();
    assert_eq!(server.api().log().await[..60], seen);
}

/// The "updates lost on reconnect" fault: drop at 40, return at 55.
#[tokio::test]
async fn resumable() {
    let mut server = Server::with_campaign();
    write(&server, 3, 13, "roll d6").join_all().await;
    let last = server
        .api()
        .subscribe(0)
        .await
        .through(40)
        .await
        .pop()
        .unwrap();
    write(&server, 3, 5, "roll d6").join_all().await;
    server.restart();

    let resumed = SubscribeRequest {
        after_hash: last.hash,
        ..after(40)
    };
    let mut feed = server.api().try_subscribe(resumed).await.unwrap();
    assert_eq!(revisions(&feed.through(55).await), Vec::from_iter(41..=55));
}

/// The "gap between snapshot and stream" fault: join during 100 writes.
#[tokio::test]
async fn views_join_streams() {
    let server = Server::with_cast();
    let api = server.api();
    api.run(
        "add Wall --side heroes --ego 9 --strength 9 --dexterity 9 --vigour 60 --htc 300 --htk 300",
    )
    .await;
    let writers = write(&server, 4, 25, "damage Wall --htc 1");
    api.subscribe(5).await.through(20).await;

    let table = api.current_table().await;
    let wall = table
        .figures
        .iter()
        .find(|figure| figure.name == "Wall")
        .unwrap();
    let mut feed = api
        .try_subscribe(SubscribeRequest {
            after_hash: table.hash,
            ..after(table.revision)
        })
        .await
        .unwrap();
    writers.join_all().await;
    let end = api.run("note done").await.revision;
    let events = feed
        .through(end)
        .await
        .into_iter()
        .flat_map(|commit| commit.events);
    let blows = events.filter(|event| event.kind == "damage_taken").count();
    assert_eq!(wall.tracks[0].current - blows as i32, 200);
    assert_eq!(api.get("Wall htc").await, "200");
}

#[tokio::test]
async fn slow_readers_delay_nobody() {
    let server = Server::with_campaign();
    let (mut stalled, mut keen) = (
        server.api().subscribe(1).await,
        server.api().subscribe(1).await,
    );
    // 40 KB a commit and 8 MB in all: more than every buffer on the way to the stalled reader holds.
    let writers = write(&server, 8, 25, &format!("note {}", "x".repeat(10_000)));
    let seen = keen.through(201).await;
    writers.join_all().await;
    assert_eq!(revisions(&seen), Vec::from_iter(2..=201));
    assert!(stalled.through(201).await == seen);
    // Pages are capped by bytes too, or no client could take this history.
    assert_eq!(server.api().log().await.len(), 201);
}

#[tokio::test]
async fn bad_cursors_refused() {
    let server = Server::with_cast();
    let future = server.api().try_subscribe(after(5)).await.unwrap_err();
    assert_eq!(
        (future.code(), reason(&future).as_str()),
        (Code::OutOfRange, "FUTURE_REVISION")
    );

    let after_hash = server.api().log().await[1].hash.clone();
    let other = server
        .api()
        .try_subscribe(SubscribeRequest {
            after_hash,
            ..after(3)
        })
        .await
        .unwrap_err();
    assert_eq!(
        (other.code(), reason(&other).as_str()),
        (Code::FailedPrecondition, "HISTORY_DIFFERS")
    );
}

#[tokio::test]
async fn only_a_referee_can_follow_as_another_seat() {
    let server = Server::with_campaign();
    let as_seat = |seat: &str| SubscribeRequest {
        as_seat: seat.to_owned(),
        ..after(1)
    };
    let api = server.api();
    let (mut own, mut public) = (
        api.subscribe(1).await,
        api.try_subscribe(as_seat("spectator")).await.unwrap(),
    );
    api.run("note the butler did it").await;
    assert!(text(&own.through(2).await[0]).contains("butler"));
    assert!(!format!("{:?}", public.through(2).await).contains("butler"));

    let watcher = server.api_as(&server.invite(&["Watcher", "--spectator"]));
    let refused = watcher.try_subscribe(as_seat("admin")).await.unwrap_err();
    assert_eq!(reason(&refused), "NOT_ALLOWED");
}
