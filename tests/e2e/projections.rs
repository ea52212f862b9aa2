//! State comes from the log alone.

use std::fs;

use longbox_campaign::{Caller, Campaign};
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{ListChoicesRequest, Viewpoint};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::harness::*;

/// Lines that may be typed at any moment, and are refused at some.
const INTERRUPTIONS: &[&str] = &[
    "fight start",
    "next",
    "next",
    "fight end",
    "roll 4d6!kh3 --secret",
    "dice cut marmalade",
    "dice reveal",
    "add Lurker --side villains --template thug --hidden --count 1",
    "add Spark --side heroes --ego 14 --strength 9 --dexterity 15 --vigour 12 --htc 40 --htk 40 --power energy-attack:1",
    "remove Thug2",
    "damage Stalker --htc 9 --htk 2",
    "set Ironclad htc 20",
    "orders Ironclad dodge take",
    "setting open-table on",
    "undo",
    "undo 4",
    "undo 2 --action",
    "reveal Lurker1",
];

/// Mostly something that a character is offered, and otherwise an interruption.
async fn take_a_step(campaign: &Campaign, step: &(Index, bool)) {
    let (pick, interrupt) = step;
    let offered = campaign
        .choices(&Caller::Admin, &ListChoicesRequest::default())
        .await
        .unwrap_or_default();
    if *interrupt || offered.choices.is_empty() {
        let _ = run_as(campaign, &Caller::Admin, pick.get::<&str>(INTERRUPTIONS)).await;
    } else {
        run(campaign, &pick.get(&offered.choices).line).await;
    }
}

async fn rebuilt_state_equals_live_state(seed: u64, interval: u64, steps: Vec<(Index, bool)>) {
    let shelf = Shelf::new(seed);
    let live = create(&shelf.library(interval), "test").await;
    for line in CAST.into_iter().chain(["fight start"]) {
        run(&live, line).await;
    }
    let mut tables = Vec::new();
    for step in &steps {
        take_a_step(&live, step).await;
        tables.push(live.table(&Caller::Admin, None).await.unwrap());
    }

    let snapshots = shelf.folder.path().join("snapshots");
    let check = async |interval| {
        let loaded = shelf
            .library(interval)
            .open(&Caller::Admin, "test")
            .await
            .unwrap();
        assert_eq!(loaded.state_digest(), live.state_digest());
        for table in tables.iter().step_by(5) {
            let then = Viewpoint {
                moment: Some(Moment::Revision(table.revision)),
                ..Viewpoint::default()
            };
            assert_eq!(
                &loaded.table(&Caller::Admin, Some(then)).await.unwrap(),
                table
            );
        }
    };
    check(interval).await;
    // With an interval that is never reached, no snapshot is read or made.
    check(u64::MAX).await;
    // Deleted snapshots are made again on loading, and those serve as well.
    fs::remove_dir_all(&snapshots).unwrap();
    check(interval).await;
    assert!(fs::read_dir(&snapshots).unwrap().next().is_some());
    check(interval).await;
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn state_rebuilt_from_the_log_with_and_without_snapshots_equals_the_live_state(
        seed: u64,
        interval in 2..=5u64,
        steps in prop::collection::vec((any::<Index>(), prop::bool::weighted(0.35)), 20..70),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(rebuilt_state_equals_live_state(seed, interval, steps));
    }
}

#[tokio::test]
async fn a_snapshot_that_is_damaged_or_of_another_history_is_ignored() {
    use longbox_store::Log;

    let shelf = Shelf::new(1);
    let library = shelf.library(2);
    let (ours, theirs) = (
        create(&library, "ours").await,
        create(&library, "theirs").await,
    );
    run(&ours, CAST[0]).await;
    run(&theirs, CAST[1]).await;
    // Loading makes sure that the snapshots have been written.
    shelf
        .library(2)
        .open(&Caller::Admin, "theirs")
        .await
        .unwrap();
    let id = async |name| shelf.log.find(name).await.unwrap().unwrap();
    let foreign = shelf.log.snapshot(id("theirs").await, 2).await.unwrap();

    for snapshot in [foreign.clone(), foreign.slice(..40)] {
        shelf.log.save_snapshot(id("ours").await, 2, snapshot).await;
        let loaded = shelf.library(2).open(&Caller::Admin, "ours").await.unwrap();
        assert_eq!(loaded.state_digest(), ours.state_digest());
    }
}
