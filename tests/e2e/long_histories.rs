//! Replay, import and audit take short cuts through a long log, and none changes what they find.

use std::pin::pin;

use longbox_campaign::{Caller, Campaign, Library};
use longbox_proto::v1::{AuditResponse, ImportCampaignRequest};
use longbox_store::Log;
use tokio_stream::StreamExt;

use crate::harness::*;
use crate::tampering::{events, rewritten};

const ADMIN: &Caller = &Caller::Admin;

/// A library that takes no snapshots, and one whose audits take stretches of 16 commits.
const NEVER: u64 = 1 << 40;
const ALWAYS: u64 = 1;

async fn with_cast(library: &Library) -> Campaign {
    let campaign = create(library, "test").await;
    for line in CAST {
        run(&campaign, line).await;
    }
    campaign
}

/// Each round is four commits, one of which is undone.
async fn play(campaign: &Campaign, rounds: u32) {
    for round in 0..rounds {
        run(campaign, &format!("set Stalker htc {}", 10 + round % 30)).await;
        run(campaign, "roll 3d6").await;
        run(campaign, "set Ironclad htc 1").await;
        run(campaign, "undo").await;
    }
}

async fn export(campaign: &Campaign) -> Vec<u8> {
    let pieces = campaign.export(ADMIN, Default::default()).await.unwrap();
    let pieces: Vec<_> = pieces.map(|piece| piece.unwrap().data).collect().await;
    pieces.concat()
}

async fn import(library: &Library, name: &str, archive: &[u8]) -> Campaign {
    let pieces = archive.chunks(1000).map(|data| {
        Ok(ImportCampaignRequest {
            name: name.to_owned(),
            data: data.to_vec(),
            ..ImportCampaignRequest::default()
        })
    });
    (library.import(ADMIN, tokio_stream::iter(pieces)).await).unwrap()
}

async fn last_of_audit(campaign: &Campaign) -> AuditResponse {
    let (mut responses, mut last) = (pin!(campaign.audit(ADMIN, 0).unwrap()), None);
    while let Some(response) = responses.try_next().await.unwrap() {
        last = Some(response);
    }
    last.unwrap()
}

/// Notes that come to about a mebibyte, which is further than a fold looks ahead.
async fn fill(campaign: &Campaign) -> usize {
    let note = format!("note {}", "x".repeat(1900));
    for _ in 0..200 {
        run(campaign, &note).await;
    }
    200
}

#[tokio::test]
async fn a_replay_reads_each_commit_once_despite_undos() {
    let shelf = Shelf::new(1);
    let played = with_cast(&shelf.library(NEVER)).await;
    play(&played, 10).await;
    let commits = 4 + 40 + fill(&played).await;

    let (library, meter) = shelf.metered(NEVER);
    let replayed = library.open(ADMIN, "test").await.unwrap();
    assert_eq!(replayed.state_digest(), played.state_digest());
    // Loading also reads revision 1 for its game, and all of so short a log for its request ids.
    assert_eq!(meter.take_count() - 1 - commits, commits);
}

#[tokio::test]
async fn an_undo_of_what_was_folded_long_before_is_still_passed_over() {
    let shelf = Shelf::new(1);
    let played = with_cast(&shelf.library(NEVER)).await;
    run(&played, "set Stalker htc 7").await;
    let notes = fill(&played).await;
    for _ in 0..notes / 100 {
        run(&played, "undo 100").await;
    }
    run(&played, "undo").await;

    for interval in [NEVER, 16] {
        let replayed = shelf.library(interval).open(ADMIN, "test").await.unwrap();
        assert_eq!(replayed.state_digest(), played.state_digest());
    }
    let copy = import(&shelf.library(16), "copy", &export(&played).await).await;
    let (copied, original) = (
        run(&copy, "get Stalker htc").await,
        run(&played, "get Stalker htc").await,
    );
    assert_eq!(copied.reply, original.reply);
}

#[tokio::test]
async fn an_import_makes_the_snapshots_that_a_replay_would_without_reading_them_all_back() {
    let shelf = Shelf::new(1);
    let played = with_cast(&shelf.library(NEVER)).await;
    play(&played, 10).await;
    let commits = 4 + 40 + fill(&played).await + fill(&played).await;

    let (library, meter) = shelf.metered(16);
    import(&library, "copy", &export(&played).await).await;
    let read = meter.take_count();
    assert!(read < commits / 2, "{read} of {commits}");

    let id = shelf.log.find("copy").await.unwrap().unwrap();
    let snapshots = async || {
        let mut all = Vec::new();
        for revision in (16..=commits as u64).step_by(16) {
            all.push(shelf.log.snapshot(id, revision).await.unwrap());
        }
        all
    };
    let imported = snapshots().await;
    shelf.log.thin_snapshots(id, u64::MAX, NEVER).await;
    assert_eq!(shelf.log.snapshot(id, 16).await, None);
    shelf.library(16).open(ADMIN, "copy").await.unwrap();
    assert!(snapshots().await == imported);
}

#[tokio::test]
async fn an_audit_by_stretches_believes_no_snapshot_and_needs_none() {
    let shelf = Shelf::new(1);
    let campaign = with_cast(&shelf.library(NEVER)).await;
    for round in 0..76 {
        run(&campaign, &format!("set Stalker htc {}", 20 + round % 2)).await;
    }
    let in_one_stretch = last_of_audit(&campaign).await;
    // All but the campaign's creation.
    assert_eq!(
        (&in_one_stretch.failure, in_one_stretch.commands_redecided),
        (&None, 79)
    );

    let campaign = shelf.library(ALWAYS).open(ADMIN, "test").await.unwrap();
    assert_eq!(last_of_audit(&campaign).await, in_one_stretch);

    // From this snapshot, every later command would name nobody.
    let id = shelf.log.find("test").await.unwrap().unwrap();
    let mut snapshot = shelf.log.snapshot(id, 32).await.unwrap().to_vec();
    while let Some(at) = (snapshot.windows(7)).position(|it| it.eq_ignore_ascii_case(b"Stalker")) {
        snapshot[at + 1] = b'p';
    }
    shelf.log.save_snapshot(id, 32, snapshot.into()).await;
    let then = run_as(&campaign, ADMIN, "sheet Stalker --at 32").await;
    assert_has(&then.unwrap_err().message, &["Stalker"]);
    assert_eq!(last_of_audit(&campaign).await, in_one_stretch);

    shelf.log.thin_snapshots(id, u64::MAX, 48).await;
    assert_eq!(last_of_audit(&campaign).await, in_one_stretch);
}

#[tokio::test]
async fn an_audit_by_stretches_names_the_first_forgery_and_counts_nothing_after_it() {
    let shelf = Shelf::new(1);
    let library = shelf.library(ALWAYS);
    let campaign = with_cast(&library).await;
    play(&campaign, 19).await;
    let archive = String::from_utf8(export(&campaign).await).unwrap();

    // The ends of the second stretch, and the start of the third.
    for first in [17, 32, 33] {
        let forged = rewritten(&archive, first..=80, |_, parts| {
            events(parts).for_each(|event| event.text.push('!'));
        });
        let copy = import(&library, &format!("forged {first}"), &forged).await;
        let found = last_of_audit(&copy).await;
        assert_eq!(
            (found.failure.unwrap().revision, found.revision),
            (first, first - 1)
        );
        assert_eq!(found.commands_redecided, first - 2);
    }
}
