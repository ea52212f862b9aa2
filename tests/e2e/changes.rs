//! `why` and the charts are exact, and cost what they show.

use std::collections::BTreeMap;
use std::fs;

use longbox_campaign::{Caller, Campaign, Chart, ChartSpan};
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{FieldChange, ListChangesRequest, ListChoicesRequest, Viewpoint};
use longbox_rules::{ScratchDice, field_values};
use longbox_store::Log;

use crate::harness::*;

const ADMIN: &Caller = &Caller::Admin;

/// Every page, oldest change first.
async fn why_at(
    campaign: &Campaign,
    caller: &Caller,
    name: &str,
    field: &str,
    at: Option<u64>,
) -> Vec<FieldChange> {
    let mut request = ListChangesRequest {
        character: name.into(),
        field: field.into(),
        viewpoint: Some(Viewpoint {
            moment: at.map(Moment::Revision),
            ..Viewpoint::default()
        }),
        page_size: 3,
        ..ListChangesRequest::default()
    };
    let mut changes = Vec::new();
    loop {
        let page = campaign.changes(caller, request.clone()).await.unwrap();
        changes.extend(page.changes);
        if page.next_page_token.is_empty() {
            return changes.into_iter().rev().collect();
        }
        request.page_token = page.next_page_token;
    }
}

async fn why(campaign: &Campaign, name: &str, field: &str) -> Vec<String> {
    let changes = why_at(campaign, ADMIN, name, field, None).await;
    let step =
        |change: &FieldChange| format!("#{} {}→{}", change.revision, change.before, change.after);
    changes.iter().map(step).collect()
}

fn values(chart: &Chart) -> Vec<i64> {
    chart.points.iter().map(|point| point.value).collect()
}

/// A game, its cast, and lines that may be typed at any moment and are refused at some.
const GAMES: [(&str, [&str; 3], &[&str]); 3] = [
    (
        "golden-heroes",
        [
            "add Hero --ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48 --power energy-attack:1",
            "add Foe --side villains --template thug --hidden",
            "fight start",
        ],
        &[
            "damage Hero --htc 3",
            "award Hero 2",
            "fight end --force",
            "recover",
            "attack Foe Hero --force",
        ],
    ),
    (
        "forgotten-futures",
        [
            "add Hero --side heroes --body 5 --skill marksman:7 --weapon big-rifle --bonus 3",
            "add Foe --side villains --body 6 --weapon spear --hidden",
            "fight start",
        ],
        &["set Hero bonus 5", "set Hero body 4", "attack Foe Hero"],
    ),
    (
        "faserip",
        [
            "add Hero --side heroes --ranks ex,rm,in,rm,gd,ty,gd --armour worn:good",
            "add Foe --side villains --ranks ex,pr,am,am,pr,pr,pr --hidden",
            "!init Hero 5",
        ],
        &[
            "!init Foe 3",
            "set Hero health 70",
            "attack Foe Hero --force",
        ],
    ),
];

const IN_ANY_GAME: [&str; 10] = [
    "next",
    "next",
    "fight start",
    "undo",
    "undo 7",
    "setting open-table on",
    "setting open-table off",
    "set Foe side heroes",
    "set Foe side villains",
    "set Hero notes Rested",
];

/// What one seat's `sheet` showed of one character, after each commit that is still in force.
#[derive(Default)]
struct Diary(BTreeMap<u64, BTreeMap<String, String>>);

impl Diary {
    async fn write_up(&mut self, campaign: &Campaign, caller: &Caller, name: &str) {
        let sheet = campaign.sheet(caller, name, None).await.ok();
        let shown = sheet
            .map(field_values)
            .unwrap_or_default()
            .into_iter()
            .rev();
        self.0
            .insert(campaign.summary(ADMIN).unwrap().revision, shown.collect());
    }

    /// Checks `why` for about one field in `stride`.
    async fn compare(
        &self,
        campaign: &Campaign,
        caller: &Caller,
        name: &str,
        stride: usize,
    ) -> usize {
        let (_, now) = self.0.last_key_value().unwrap();
        let mut compared = 0;
        for field in now.keys().step_by(stride) {
            let (mut expected, mut value) = (Vec::new(), "");
            for (&revision, sheet) in &self.0 {
                let after = sheet.get(field).map_or("", String::as_str);
                if after != value {
                    expected.push((revision, std::mem::replace(&mut value, after), after));
                }
            }
            let changes = why_at(campaign, caller, name, field, None).await;
            let by_commit = changes.chunk_by(|one, next| one.revision == next.revision);
            let net = by_commit.map(|steps| {
                (
                    steps[0].revision,
                    &*steps[0].before,
                    &*steps[steps.len() - 1].after,
                )
            });
            let found = Vec::from_iter(net.filter(|(_, before, after)| before != after));
            assert_eq!(found, expected, "{name}'s {field}, for {caller:?}");
            compared += found.len();
        }
        compared
    }
}

#[tokio::test]
async fn why_agrees_with_reading_the_sheet_after_every_commit_for_every_seat() {
    for (seed, (game, cast, own_lines)) in (1..).zip(GAMES) {
        let (shelf, mut dice) = (Shelf::new(seed), ScratchDice::new(seed, 0));
        let library = shelf.library(6);
        let campaign = create_of(&library, "test", game).await;
        let mut diaries = Vec::new();
        for (line, name) in cast.into_iter().zip(["Hero", "Foe"]) {
            run(&campaign, line).await;
            let mut diary = Diary::default();
            diary.write_up(&campaign, ADMIN, name).await;
            diaries.push((Caller::Admin, name, diary));
        }
        // A seat that comes later sees the past as it would have: the hidden foe not at all.
        let player = seat_for(&library, &campaign, "Ann", &["Hero"]).await;
        diaries.push((player, "Foe", Diary::default()));
        run(&campaign, cast[2]).await;
        for (caller, name, diary) in &mut diaries {
            diary.write_up(&campaign, caller, name).await;
        }

        let (lines, mut compared) = ([&IN_ANY_GAME, own_lines].concat(), 0);
        for step in 1..=70 {
            let offered = campaign
                .choices(ADMIN, &ListChoicesRequest::default())
                .await;
            let offered = offered.unwrap_or_default().choices;
            let line = match offered.get(dice.below(offered.len() * 3)) {
                Some(choice) => &choice.line,
                None => lines[dice.below(lines.len())],
            };
            // The cast stays.
            if line.starts_with("undo") && diaries[0].2.0.len() < 10 {
                continue;
            }
            let Ok(reply) = run_as(&campaign, ADMIN, line).await else {
                continue;
            };
            let undone = commit_in(reply)
                .events
                .into_iter()
                .find_map(|event| match event.fact {
                    Some(longbox_proto::v1::event::Fact::Undone(undone)) => Some(undone.revisions),
                    _ => None,
                });
            for (caller, name, diary) in &mut diaries {
                match &undone {
                    Some(undone) => diary.0.retain(|revision, _| !undone.contains(revision)),
                    None => diary.write_up(&campaign, caller, name).await,
                }
                // So that later commits and undos find an index to extend or to overtake.
                if step % 9 == 0 {
                    diary.compare(&campaign, caller, name, 20).await;
                }
            }
        }
        for (caller, name, diary) in &diaries {
            compared += diary.compare(&campaign, caller, name, 1).await;
        }
        assert!(compared > 40, "{game} made only {compared} changes");
    }
}

#[tokio::test]
async fn why_and_the_charts_read_no_more_of_a_history_that_is_ten_times_as_long() {
    let mut costs = Vec::new();
    for blocks in [3, 30] {
        let shelf = Shelf::new(1);
        let campaign = create(&shelf.library(8), "test").await;
        for line in [
            CAST[0],
            CAST[1],
            "set Stalker ego 13",
            "damage Stalker --htc 5",
        ] {
            run(&campaign, line).await;
        }
        for _ in 0..blocks * 8 {
            run(&campaign, "orders Ironclad take").await;
        }
        let ask = async |campaign: &Campaign| {
            assert_eq!(
                why(campaign, "Stalker", "htc").await,
                ["#2 →50", "#5 50→45"]
            );
            assert_eq!(
                why(campaign, "Stalker", "Ego").await,
                ["#2 →12", "#4 12→13"]
            );
            let charts = campaign.charts(ADMIN, "Stalker", None).await.unwrap();
            assert_eq!(values(&charts[0]), [50, 45]);
        };
        ask(&campaign).await;
        // The index outlasts the server.
        let (library, meter) = shelf.metered(8);
        let campaign = library.open(ADMIN, "test").await.unwrap();
        meter.take_count();
        ask(&campaign).await;
        costs.push(meter.take_count());
    }
    assert_eq!(costs[0], costs[1]);
}

#[tokio::test]
async fn every_payment_of_dups_is_on_the_chart_whatever_else_was_logged() {
    let shelf = Shelf::new(1);
    let campaign = create(&shelf.library(256), "test").await;
    run(&campaign, CAST[0]).await;
    for _ in 0..5 {
        run(&campaign, "scenario start Heist").await;
        for _ in 0..117 {
            run(&campaign, "roll 1d6").await;
        }
        run(
            &campaign,
            "scenario end --value 1 --succeeded all --dups-used 2",
        )
        .await;
        run(&campaign, "allocate Stalker 5 --to patrolling").await;
    }
    for _ in 0..2 {
        let charts = campaign.charts(ADMIN, "Stalker", None).await.unwrap();
        let dups = charts.iter().find(|chart| chart.label == "DUPs").unwrap();
        // A week pays 7 DUPs (GH-CAMP-01), the scenario takes 2, and the rest are spent.
        assert_eq!(values(dups), [vec![0], [7, 5, 0].repeat(5)].concat());
        assert_eq!(dups.span, ChartSpan::Campaign);
        // Each scenario is 120 commits, and the first follows #2.
        assert_eq!(dups.points[15].cause.as_ref().unwrap().0, 602);
        run(&campaign, "note unrelated").await;
    }
}

#[tokio::test]
async fn a_track_is_charted_from_the_start_of_the_latest_fight_that_stands() {
    let shelf = Shelf::new(1);
    let campaign = create(&shelf.library(3), "test").await;
    let script = "damage Stalker --htc 1\nfight start\ndamage Stalker --htc 2\ndamage Stalker --htc 3\n\
        fight end --force\nfight start\ndamage Stalker --htc 4";
    for line in CAST.into_iter().chain(script.lines()) {
        run(&campaign, line).await;
    }
    let htc = async || {
        campaign
            .charts(ADMIN, "Stalker", None)
            .await
            .unwrap()
            .swap_remove(0)
    };
    assert_eq!(
        (values(&htc().await), htc().await.span),
        (vec![44, 40], ChartSpan::Fight)
    );
    run(&campaign, "undo 3").await;
    assert_eq!(values(&htc().await), [49, 47, 44]);
    // The past knows nothing of that undo, and asking about it does not spoil the present.
    let then = why_at(&campaign, ADMIN, "Stalker", "htc", Some(11)).await;
    assert_eq!(then.last().map(|change| &*change.after), Some("40"));
    assert_eq!(values(&htc().await), [49, 47, 44]);
}

#[tokio::test]
async fn an_index_that_is_missing_damaged_or_of_another_history_is_made_again() {
    let shelf = Shelf::new(1);
    let library = shelf.library(2);
    let (ours, theirs) = (
        create(&library, "ours").await,
        create(&library, "theirs").await,
    );
    for (campaign, lines) in [
        (&ours, ["damage Stalker --htc 5", "roll 1d6"]),
        (&theirs, ["roll 1d6"; 2]),
    ] {
        for line in [CAST[0]].into_iter().chain(lines) {
            run(campaign, line).await;
        }
        why(campaign, "Stalker", "htc").await;
    }
    let id = async |name| shelf.log.find(name).await.unwrap().unwrap();
    let foreign = shelf
        .log
        .index(id("theirs").await, "outline-changes-1")
        .await
        .unwrap();
    for index in [foreign.clone(), foreign.slice(..20)] {
        shelf
            .log
            .save_index(id("ours").await, "outline-changes-1", index)
            .await;
        assert_eq!(why(&ours, "Stalker", "htc").await, ["#2 →50", "#3 50→45"]);
    }
    fs::remove_dir_all(shelf.folder.path().join("snapshots")).unwrap();
    assert_eq!(why(&ours, "Stalker", "htc").await, ["#2 →50", "#3 50→45"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn indexes_are_made_before_anyone_asks() {
    let shelf = Shelf::new(1);
    let campaign = create(&shelf.library(2), "test").await;
    for line in CAST {
        run(&campaign, line).await;
    }
    let id = shelf.log.find("test").await.unwrap().unwrap();
    let folder = shelf.folder.path().join("snapshots").join(id.to_string());
    wait_until("the last character's whole sheet is indexed", || {
        folder.join("sheet-changes-4").exists()
    });
    assert!(folder.join("outline-changes-1").exists());
}
