//! What each seat is told, and what each may do.

use longbox_rules::{Reason, Viewer};

use crate::TestTable;

const CAST: &str = "
add Janet --mind 4 --skill marksman:6 --bonus 20
add Lion --body 8
add Moran --skill marksman:8 --hidden
";

/// FF-TASK-04
#[test]
fn a_hidden_need_reaches_no_player() {
    let mut table = TestTable::after(CAST);
    let player = table.player("Janet");
    let played = table.run("test Janet mind --against 9 --hidden --dice 1,1");
    assert_eq!(
        played.text(),
        "Janet tests mind\ntask: MIND 4 v 9, needs 2: [1 1] = 2, success; only just"
    );
    assert_eq!(
        played.text_for(&player),
        "Janet tests mind\ntask: MIND 4 v ?: [1 1] = 2, success"
    );
    let played = table.run("test Janet notice --against Moran:stealth --dice 1,1");
    assert!(
        played
            .text_for(&player)
            .ends_with("MIND 4 v ?: [1 1] = 2, success")
    );
}

#[test]
fn a_player_sees_their_own_working_and_not_the_targets_body() {
    let mut table = TestTable::after(CAST);
    let player = table.player("Janet");
    let played = table.run("attack Janet Lion --with big-rifle --dice 2,2,2,2");
    let told = "Janet attacks Lion with big-rifle\nto hit: Marksman 6 v 6, needs 7: [2 2] = 4, hit\ndamage: [2 2] = 4, column B: I\nLion: injury";
    assert_eq!(played.text_for(&player), told);
    assert!(!played.text_for(&Viewer::spectator()).contains("Marksman"));
    assert_eq!(
        table.refusal_as(&player, "get Lion body").reason,
        Reason::UnknownChoice
    );
}

#[test]
fn an_ambusher_appears_on_attacking() {
    let mut table = TestTable::after(&format!("{CAST}fight start"));
    let player = table.player("Janet");
    assert_eq!(table.run("move Moran").events_for(&player), []);
    assert_eq!(
        table.refusal_as(&player, "sheet Moran").reason,
        Reason::UnknownCharacter
    );
    assert!(
        table
            .run("attack Moran Janet --with small-rifle")
            .text_for(&player)
            .contains("Moran will attack Janet")
    );
}

/// FF-GEN-02, FF-TASK-08
#[test]
fn some_things_need_the_referees_leave() {
    let mut table = TestTable::after(&format!("{CAST}character new Ada"));
    let (janet, ada) = (table.player("Janet"), table.player("Ada"));
    table.try_as(&ada, "character buy Ada body:6").unwrap();
    assert_eq!(
        table
            .try_as(&ada, "character buy Ada body:7")
            .unwrap_err()
            .reason,
        Reason::NotAllowed
    );
    let by_leave = [
        "test Janet mind --against 6 --bonus 1",
        "test Janet pilot --against 2 --untrained",
        "learn Janet driving",
    ];
    for line in by_leave {
        table.try_as(&janet, line).unwrap();
    }
    table.script("setting leave off\nadventure end");
    let never = [
        "test Janet 10 --against 1",
        "test Janet mind --against Lion --defence-bonus 1",
        "attack Janet Lion --result K",
        "attack Janet Lion --surprise",
        "attack Lion Janet",
        "award Janet 5",
        "wait 1 day",
    ];
    for line in by_leave.into_iter().chain(never) {
        assert_eq!(
            table.try_as(&janet, line).unwrap_err().reason,
            Reason::NotAllowed,
            "{line}"
        );
    }
}

#[test]
fn a_players_next_does_not_end_the_round() {
    let mut table = TestTable::after(&format!("{CAST}fight start\npass Moran\nattack Lion Janet"));
    table.try_as(&table.player("Janet"), "next").unwrap();
    table.script("expect round 1\nexpect turn \"\"");
}
