//! Disk space: compacting a data folder, and thinning old snapshots.

use std::fs;
use std::time::Duration;

use longbox_campaign::Caller;
use longbox_store::{Log, LogId};

use crate::harness::*;

#[tokio::test]
async fn compacting_gives_back_a_deleted_campaigns_space() {
    assert_compacting_frees_space(&[], |server| {
        let files = ["log/db", "log.old/db", "db.kept", "db.damaged"];
        let found = files.map(|file| fs::metadata(server.data().join(file)));
        found.iter().flatten().map(fs::Metadata::len).sum()
    })
    .await;
}

#[test]
fn compacting_refuses_a_folder_that_is_in_use_or_holds_no_store() {
    let server = Server::with_campaign();
    let refusal = |folder| server.offline(&["compact", "--data", folder]).fails(1);
    assert_has(&refusal("data"), &["another server is using"]);
    assert_has(&refusal("typo"), &["There is no store in"]);
}

async fn snapshots(log: &dyn Log, id: LogId, head: u64) -> Vec<u64> {
    let mut found = Vec::new();
    for revision in 1..=head {
        found.extend(log.snapshot(id, revision).await.map(|_| revision));
    }
    found
}

#[tokio::test]
async fn old_snapshots_thin_out_and_only_the_first_look_there_costs_more() {
    let shelf = Shelf::new(1);
    shelf.set_clock(Duration::ZERO);
    let campaign = create(&shelf.library(u64::MAX), "test").await;
    let mut head = 1;
    for (day, through) in [(0, 70), (300, 100), (400, 150)] {
        shelf.set_clock(Duration::from_hours(24 * day));
        while head < through {
            run(&campaign, "roll d6").await;
            head += 1;
        }
    }
    drop(campaign);

    // Loading makes a snapshot of every other revision, and its upkeep then thins them.
    let (library, meter) = shelf.metered(2);
    let campaign = library.open(&Caller::Admin, "test").await.unwrap();
    let id = shelf.log.find("test").await.unwrap().unwrap();
    let thinned = [32, 64, 72, 80, 88, 96].into_iter();
    let thinned = Vec::from_iter(thinned.chain((102..=head).step_by(2)));
    let settled = async {
        while snapshots(&*shelf.log, id, head).await != thinned {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    let settled = tokio::time::timeout(Duration::from_secs(60), settled).await;
    settled.expect("the snapshots are thinned");

    let cost = async |line| {
        meter.take_count();
        run(&campaign, line).await;
        meter.take_count()
    };
    let recent = cost("status --at 141").await;
    // Each commit since the last snapshot is read, and 30 more lie between.
    assert_eq!(cost("status --at 63").await, recent + 30);
    assert_eq!(cost("status --at 61").await, recent);
}
