//! `redo`, `undo --to`, and asking before a large undo.

use super::*;

#[tokio::test]
async fn undos_are_redone_in_turn_with_their_dice_and_prompts() {
    let evening = Evening::fight("attack Stalker Ironclad --dice 12").await;
    let taken = evening.run("take Ironclad --prompt 1").await;
    evening.refuses(Reason::NothingToRedo, "redo").await;
    for line in ["undo", "undo", "redo"] {
        evening.run(line).await;
    }
    assert_eq!(faces(&evening.run("redo").await), faces(&taken));
    assert_eq!(
        evening.sheets_at(None).await,
        evening.sheets_at(Some(7)).await
    );
    evening.refuses(Reason::NothingToRedo, "redo").await;
    assert_eq!(evening.audit().await.redos, 2);
}

#[tokio::test]
async fn the_last_undo_outlives_new_commands_and_earlier_ones_do_not() {
    let evening = Evening::fight("damage Thug1 --htc 1\nundo\ndamage Thug1 --htc 2\nundo").await;
    evening.run("damage Thug1 --htc 4").await;
    evening.run("redo").await;
    assert_eq!(evening.get("Thug1 htc").await, (20 - 4 - 2).to_string());
    evening.refuses(Reason::NothingToRedo, "redo").await;

    evening.run("undo").await;
    evening.run("remove Thug1").await;
    let refusal = evening.refuses(Reason::CannotDecideAgain, "redo").await;
    assert_eq!(refusal.fact("revision"), Some("11"));
}

#[tokio::test]
async fn an_amendment_is_undone_and_redone_whole() {
    let evening =
        Evening::fight("damage Thug1 --htc 1\ndamage Thug2 --htc 2\namend --at 6 --htc 4").await;
    let refusal = evening.refuses(Reason::CommitInTheWay, "undo --to 6").await;
    assert_has(&refusal.hint, &["undo --to 5"]);
    assert_has(
        &text(&evening.run("undo").await),
        &["takes back #8", "Thug1", "Thug2"],
    );
    assert_eq!(
        evening.sheets_at(None).await,
        evening.sheets_at(Some(5)).await
    );
    evening.run("redo").await;
    assert_eq!(
        evening.sheets_at(None).await,
        evening.sheets_at(Some(8)).await
    );
    evening.run("amend --at 6 --htc 8").await;
    evening
        .is_as(Evening::fight("damage Thug1 --htc 8\ndamage Thug2 --htc 2").await)
        .await;
}

#[tokio::test]
async fn each_scene_goes_back_and_forward_by_itself() {
    let script = "scene new Docks\nsend Thug --to Docks\nbookmark parted
        damage Thug1 --htc 4\ndamage Stalker --htc 5\ndamage Thug1 --htc 1\ndamage Stalker --htc 2";
    let evening = Evening::of("golden-heroes", &format!("{}\n{script}", CAST.join("\n"))).await;
    for (line, stalker, thug) in [
        ("undo --to parted --scene Docks", "43", "20"),
        ("undo --to 9", "45", "20"),
        ("redo --scene Docks", "45", "15"),
        ("redo", "43", "15"),
    ] {
        evening.run(line).await;
        let htc = [
            evening.get("Stalker htc").await,
            evening.get("Thug1 htc").await,
        ];
        assert_eq!(htc, [stalker, thug], "{line}");
    }
    evening.refuses(Reason::NothingToUndo, "undo --to 15").await;
    evening
        .refuses(Reason::FutureRevision, "undo --to 16")
        .await;
    evening.refuses(Reason::BadUsage, "undo 2 --to 9").await;
    evening.audit().await;
}

#[tokio::test]
async fn a_scene_that_was_undone_comes_back_with_its_people() {
    let script =
        "scene new Docks --private\nscene use Docks\nadd Rat --template thug\nundo --to 1\nredo";
    let evening = Evening::of("golden-heroes", script).await;
    assert_eq!(evening.get("Rat scene").await, "Docks");
    evening.audit().await;
}

#[test]
fn the_page_asks_before_a_large_undo_and_a_script_does_not() {
    let server = Server::with_cast();
    server.script("roll d6\nroll d8").ok();
    let headers = ["x-longbox-page: 1", &format!("cookie: longbox={ADMIN}")];
    let send = |form: &str| server.http("/t/test/line", &headers, &format!("{form}&asks=true"));
    let button = ["data-line=\"undo --to 1 --yes\"", "data-drawn=\"6\""];
    let question = send("line=undo+--to+1&id=a");
    assert_has(
        &question,
        &["5 commands, from #2 (Stalker", button[0], button[1]],
    );
    server.script("expect revision 6").ok();
    send("line=undo+--to+1+--yes&drawn=6&id=b");
    server.script("expect revision 7\nredo\nundo\nredo").ok();
    assert_has(&send("line=undo&id=c"), &["5 commands"]);
}

#[test]
fn an_amendment_survives_export_and_import_and_is_recapped_as_played() {
    let server = Server::with_cast();
    let script =
        "fight start --dice 8,3\nattack Stalker Thug1 --dice 14\namend attack Stalker Thug2";
    server.script(script).ok();
    let recap = server.longbox(&["recap"]).ok();
    assert!(
        recap.contains("punches Thug2") && !recap.contains("punches Thug1"),
        "{recap}"
    );
    server.save("all.jsonl", server.longbox(&["export"]).ok());
    let copy = "import all.jsonl --name copy\nexpect Thug1 htc 20\namend attack Stalker Thug1\nexpect Thug2 htc 20\naudit";
    assert_has(&server.script(copy).ok(), &["Amendments", "Dice kept"]);
}
