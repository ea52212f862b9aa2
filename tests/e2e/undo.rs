//! Taking commands back.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{CommitFilter, GetSheetRequest, SubscribeRequest, Table};

use crate::harness::*;

const SPARK: &str = "add Spark --side heroes --ego 14 --strength 9 --dexterity 15 --vigour 12 --htc 40 --htk 40 --power energy-attack:1";

/// The table and every sheet, with nothing of which revision they are at.
async fn everything(api: &Api) -> (Table, Vec<longbox_proto::v1::Sheet>) {
    let table = api.current_table().await;
    let mut sheets = Vec::new();
    for figure in &table.figures {
        let request = GetSheetRequest {
            character: figure.name.clone(),
            ..GetSheetRequest::default()
        };
        let sheet = api
            .table()
            .get_sheet(request)
            .await
            .unwrap()
            .into_inner()
            .sheet
            .unwrap();
        sheets.push(longbox_proto::v1::Sheet {
            revision: 0,
            ..sheet
        });
    }
    (
        Table {
            revision: 0,
            hash: String::new(),
            ..table
        },
        sheets,
    )
}

/// The "mistakes stick" fault.
#[tokio::test]
async fn undoing_a_knockout_gives_back_hits_conditions_frames_and_points() {
    let server = Server::with_cast();
    server
        .script(&format!("{SPARK}\nfight start --dice 8,3"))
        .ok();
    let before = everything(&server.api()).await;
    let blast = "attack Spark Thug2 --with energy --htc-dice 4 --htk-dice 2 --dice 15,6,6,5,5,1,1";
    server
        .script(&format!(
            "{blast}\nexpect Thug2 htc -2\nexpect Spark energy 9"
        ))
        .ok();
    assert!(
        server
            .api()
            .get("Thug2 conditions")
            .await
            .contains("unconscious")
    );

    let undone = server.longbox(&["undo"]).ok();
    assert!(
        undone.contains("takes back #7") && undone.contains("Spark"),
        "{undone}"
    );
    assert_eq!(everything(&server.api()).await, before);
    assert_eq!(server.api().log().await[6].undone_by, 8);
    assert!(
        server
            .longbox(&["log"])
            .ok()
            .contains("#7 (undone by #8) Spark")
    );
    // A view of the past ignores the undo that came after it.
    assert_eq!(server.api().get("Thug2 htc --at 7").await, "-2");
}

/// The "state and log part ways" fault.
#[tokio::test]
async fn undo_goes_several_deep_across_restarts_and_subscribers_are_told() {
    let mut server = Server::with_cast();
    let filter = Some(CommitFilter {
        kinds: vec!["damage_taken".into()],
        ..CommitFilter::default()
    });
    let mut feed = server
        .api()
        .try_subscribe(SubscribeRequest {
            filter,
            ..Default::default()
        })
        .await
        .unwrap();
    server.script("damage Stalker --htc 1\ndamage Stalker --htc 2\ndamage Stalker --htc 4\ndamage Stalker --htc 8\nundo").ok();
    let told = feed.through(9).await.pop().unwrap();
    assert!(matches!(&told.events[0].fact, Some(Fact::Undone(undone)) if undone.revisions == [8]));

    server.restart();
    server
        .script("expect Stalker htc 43\nundo 2\nexpect Stalker htc 49\ndamage Stalker --htc 16")
        .ok();
    server.restart();
    server.script("expect Stalker htc 33\nundo 2\nexpect Stalker htc 50\nrefuse --reason NOTHING_TO_UNDO undo 4\nundo 3\nrefuse --reason NOTHING_TO_UNDO undo\nrefuse --reason UNKNOWN_CHARACTER sheet Stalker").ok();
    let undone_by: Vec<u64> = server
        .api()
        .subscribe(0)
        .await
        .through(13)
        .await
        .iter()
        .map(|commit| commit.undone_by)
        .collect();
    assert_eq!(undone_by, [0, 13, 13, 13, 12, 10, 10, 9, 0, 0, 12, 0, 0]);
    server.longbox(&["audit"]).ok();
}

#[tokio::test]
async fn an_answer_is_undone_to_its_prompt_or_with_its_attack() {
    let server = Server::with_cast();
    let api = server.api();
    api.run("fight start --dice 8,3").await;
    let before_the_attack = everything(&api).await;
    api.run("attack Stalker Ironclad --with fist --dice 12")
        .await;
    let prompted = everything(&api).await;
    assert_eq!(prompted.0.prompts.len(), 1);

    api.run("dodge Ironclad --dice 1,6,6,6").await;
    api.run("undo").await;
    assert_eq!(everything(&api).await, prompted);

    server
        .script("note between the two\ntake Ironclad --dice 6,6,6\nundo --action")
        .ok();
    assert_eq!(everything(&api).await, before_the_attack);

    // The same attack opens a new prompt, so an answer meant for the old one cannot land on it.
    api.run("attack Stalker Ironclad --with fist --dice 12")
        .await;
    let stale = format!("take Ironclad --prompt {}", prompted.0.prompts[0].id);
    assert_eq!(api.refusal(&stale).await, "NO_SUCH_PROMPT");
}

#[tokio::test]
async fn undo_passes_over_seats_and_dice_and_never_rolls_the_same_dice_again() {
    let server = Server::with_campaign();
    let first = server.api().run("roll 5d1000").await;
    let ann = server.api_as(&server.invite(&["Ann"]));
    server
        .script("dice cut again\nbookmark here\nundo\nrefuse --reason NOTHING_TO_UNDO undo")
        .ok();

    let draws = |commit: &longbox_proto::v1::Commit| match &commit.events[0].fact {
        Some(Fact::Rolled(rolled)) => rolled.draws.unwrap(),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        draws(&ann.run("roll 5d1000").await).first_counter,
        draws(&first).next_counter
    );
    assert_eq!(ann.get("revision --at here").await, "5");
}

#[tokio::test]
async fn corrections_and_force_are_logged_as_overrides() {
    let server = Server::with_cast();
    let fan = server.invite(&["Fan", "--spectator"]);
    server.script("fight start --dice 8,3\nset Ironclad htc 41\nattack Thug1 Stalker --dice 2 --force\nroll d6").ok();
    let overrides = server
        .longbox_as(&fan, &["log", "--kind", "overridden"])
        .ok();
    let numbers: Vec<&str> = overrides
        .lines()
        .filter_map(|line| line.strip_prefix('#')?.split(' ').next())
        .collect();
    assert_eq!(numbers, ["7", "8"]);
    assert!(!overrides.contains("41"), "{overrides}");
}
