//! No call costs more than it is bounded to, and none holds up another seat or campaign.

use std::pin::{Pin, pin};
use std::time::Duration;

use longbox_campaign::{Caller, Campaign};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{
    CommitFilter, ExportRosterRequest, ListChangesRequest, ListCommitsRequest, Prospects,
    SubscribeRequest,
};
use longbox_rules::Refusal;
use longbox_store::Log;
use tokio::task::JoinSet;
use tokio_stream::StreamExt;

use crate::harness::*;

const ADMIN: &Caller = &Caller::Admin;

type Read = Pin<Box<dyn Future<Output = Result<(), Refusal>> + Send>>;

/// Each call that reads the log, by number.
fn heavy_read(kind: usize, campaign: &Campaign, caller: &Caller) -> Option<Read> {
    let (campaign, caller) = (campaign.clone(), caller.clone());
    let filter = Some(CommitFilter {
        text: "dragon".into(),
        ..CommitFilter::default()
    });
    Some(match kind {
        0 => Box::pin(async move {
            run_as(&campaign, &caller, "why Stalker conditions")
                .await
                .map(drop)
        }),
        1 => Box::pin(async move { run_as(&campaign, &caller, "status --at 3").await.map(drop) }),
        2 => Box::pin(async move { pin!(campaign.audit(&caller, 0)?).try_next().await.map(drop) }),
        3 => Box::pin(async move {
            pin!(campaign.export(&caller, Default::default()).await?)
                .try_next()
                .await
                .map(drop)
        }),
        4 => Box::pin(async move {
            let search = ListCommitsRequest {
                filter,
                ..ListCommitsRequest::default()
            };
            campaign.commits(&caller, search).await.map(drop)
        }),
        5 => Box::pin(async move {
            let search = SubscribeRequest {
                after_revision: Some(0),
                filter,
                ..SubscribeRequest::default()
            };
            pin!(campaign.subscribe(&caller, search).await?)
                .try_next()
                .await
                .map(drop)
        }),
        _ => return None,
    })
}

async fn until(what: &str, holds: impl Fn() -> bool) {
    let waiting = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), waiting)
        .await
        .expect(what);
}

// One async worker, so a read that blocked it would hang this.
#[tokio::test]
async fn a_seat_has_a_few_heavy_reads_at_once_which_hold_nobody_up_and_end_when_it_leaves() {
    let shelf = Shelf::new(1);
    let (library, meter) = shelf.metered(256);
    let (busy, other) = (
        create(&library, "busy").await,
        create(&library, "other").await,
    );
    for line in CAST {
        run(&busy, line).await;
        run(&other, line).await;
    }
    let (greedy, patient) = (
        seat_for(&library, &busy, "Greedy", &[]).await,
        seat_for(&library, &busy, "Patient", &[]).await,
    );
    let few = std::thread::available_parallelism().unwrap().get().max(4);
    let id = shelf.log.find("busy").await.unwrap();

    for kind in (0..).take_while(|&kind| heavy_read(kind, &busy, &greedy).is_some()) {
        meter.held.send_replace(id);
        let mut flood: JoinSet<_> = (0..64)
            .filter_map(|_| heavy_read(kind, &busy, &greedy))
            .collect();
        let at_once = few.min(64);
        until("the first few have begun", || {
            meter.reads_waiting() >= at_once
        })
        .await;

        run(&busy, "roll 1d6").await;
        heavy_read(kind, &other, ADMIN).unwrap().await.unwrap();
        assert_eq!(meter.reads_waiting(), at_once, "read {kind}");
        let theirs = tokio::spawn(heavy_read(kind, &busy, &patient).unwrap());
        until("another seat's has begun", || {
            meter.reads_waiting() == at_once + 1
        })
        .await;

        flood.shutdown().await;
        until("the flood has stopped", || meter.reads_waiting() == 1).await;
        meter.held.send_replace(None);
        theirs.await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn an_undo_reads_no_more_for_the_undos_that_came_before_it() {
    let shelf = Shelf::new(1);
    let (library, meter) = shelf.metered(10);
    let campaign = create(&library, "test").await;
    run(&campaign, CAST[0]).await;
    for _ in 0..290 {
        run(&campaign, "award Stalker 1").await;
    }
    // Loading makes sure that the snapshots have been written.
    shelf.library(10).open(ADMIN, "test").await.unwrap();
    let mut costs = Vec::new();
    for _ in 0..29 {
        meter.take_count();
        run(&campaign, "undo 10").await;
        costs.push(meter.take_count());
    }
    // The ten themselves, and less than the ten since a snapshot.
    assert!(
        costs.iter().all(|cost| (10..20).contains(cost)),
        "{costs:?}"
    );
    assert_eq!(run(&campaign, "get Stalker dups").await.outcome, "0");
}

async fn prospects(campaign: &Campaign, caller: &Caller, line: &str) -> Prospects {
    match run_as(campaign, caller, line).await.unwrap().reply {
        Some(Reply::Prospects(prospects)) => prospects,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn odds_take_fewer_samples_of_a_play_that_touches_a_crowd() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = create_of(&library, "test", "forgotten-futures").await;
    run(
        &campaign,
        "add Fred --side crew --skill military-arms:7 --weapon machine-gun",
    )
    .await;
    run(&campaign, "add Pal --side crew --count 19").await;
    let player = seat_for(&library, &campaign, "Ann", &["Fred"]).await;
    let odds = prospects(
        &campaign,
        &player,
        "odds attack Fred Pal --with machine-gun",
    )
    .await;
    // Each of 19 targets makes at least a roll and its telling, and samples get 150,000 events.
    let samples = odds.prospects[0].samples;
    assert!((200..=150_000 / (19 * 2)).contains(&samples), "{samples}");
}

#[tokio::test]
async fn at_an_open_table_a_player_gets_the_odds_of_an_attack_whoever_is_hidden() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = create(&library, "test").await;
    for line in CAST {
        run(&campaign, line).await;
    }
    let player = seat_for(&library, &campaign, "Ann", &["Stalker"]).await;
    let line = "odds attack Stalker Thug1";
    let refusal = run_as(&campaign, &player, line).await.unwrap_err();
    assert_eq!(refusal.reason.name(), "NOT_ALLOWED");

    run(&campaign, "setting open-table on").await;
    let referees = prospects(&campaign, ADMIN, line).await;
    run(
        &campaign,
        "add Lurker --side heroes --template thug --hidden",
    )
    .await;
    assert_eq!(prospects(&campaign, &player, line).await, referees);
}

#[tokio::test]
async fn pages_of_long_notes_close_by_bytes_and_lose_nothing() {
    let server = Server::with_campaign();
    let api = server.api();
    api.run("add Thug --template thug --count 100").await;
    api.run("add Goon --template thug --count 10").await;
    // 15 KB each, which is near the longest line.
    let note = |number: usize| format!("{number}{}", "𝄞".repeat(3750));
    for number in 1..=100 {
        api.run(&format!("set Thug{number} notes {}", note(number)))
            .await;
        api.run(&format!("set Goon1 notes {}", note(number))).await;
    }

    // A default client, which takes 4 MiB.
    let mut request = ListChangesRequest {
        character: "Goon1".into(),
        field: "notes".into(),
        page_size: 1000,
        ..ListChangesRequest::default()
    };
    let mut notes = Vec::new();
    while notes.is_empty() || !request.page_token.is_empty() {
        let page = api
            .history()
            .list_changes(request.clone())
            .await
            .unwrap()
            .into_inner();
        notes.extend(page.changes.into_iter().map(|change| change.after));
        request.page_token = page.next_page_token;
    }
    assert!(notes.into_iter().eq((1..=100).rev().map(note)));

    let mut request = ExportRosterRequest {
        page_size: 1000,
        ..ExportRosterRequest::default()
    };
    let mut pages = Vec::new();
    while pages.is_empty() || !request.page_token.is_empty() {
        let page = api
            .table()
            .export_roster(request.clone())
            .await
            .unwrap()
            .into_inner();
        pages.push(page.rows.len());
        request.page_token = page.next_page_token;
    }
    // A mebibyte is passed by the 70th note.
    assert_eq!(pages, [70, 40]);
}
