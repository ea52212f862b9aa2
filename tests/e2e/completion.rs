//! What a shell asks of the server: the next word, and the next dice.

use longbox_proto::v1::CompleteLineRequest;

use crate::harness::*;

/// Each way to finish the line.
async fn finished(api: &Api, line: &str) -> Vec<String> {
    let request = CompleteLineRequest {
        line: line.to_owned(),
        ..Default::default()
    };
    let reply = api
        .table()
        .complete_line(request)
        .await
        .unwrap()
        .into_inner();
    let kept = &line[..reply.start as usize];
    reply
        .completions
        .iter()
        .map(|word| format!("{kept}{}", word.text))
        .collect()
}

#[tokio::test]
async fn verbs_names_weapons_fields_and_flags_are_completed_from_what_the_seat_knows() {
    let server = Server::with_cast();
    server
        .script("add \"Iron Maiden\" --template thug --hidden")
        .ok();
    let (referee, player) = (
        server.api_as(ADMIN),
        server.api_as(&server.invite(&["Ann", "--plays", "Stalker"])),
    );
    for (line, expected) in [
        ("!atta", "!attack"),
        ("fight s", "fight start"),
        ("attack sta", "attack Stalker"),
        ("attack Stalker \"iron m", "attack Stalker \"Iron Maiden\""),
        (
            "attack Stalker Thug1 --beh",
            "attack Stalker Thug1 --behind",
        ),
        (
            "attack Stalker Thug1 --with fis",
            "attack Stalker Thug1 --with fist",
        ),
        (
            "attack Stalker Thug1 --respond dod",
            "attack Stalker Thug1 --respond dodge",
        ),
        ("get Ironclad vig", "get Ironclad vigour"),
        ("setting open", "setting open-table"),
    ] {
        assert_eq!(finished(&referee, line).await, [expected]);
    }
    assert_eq!(finished(&player, "sheet iron").await, ["sheet Ironclad"]);
    assert_eq!(finished(&player, "get Ironclad vig").await, [""; 0]);
    for odd in ["", "!", " ", "\"", "é“ \" ", "! !", "attack --"] {
        finished(&player, odd).await;
    }
}

#[test]
fn asking_for_dice_names_each_roll_and_logs_nothing_until_all_are_in() {
    let server = Server::with_cast();
    let attack = |faces| server.longbox(&["attack", "Stalker", "Thug1", "--ask-dice", faces]);
    for (faces, wanted) in [
        ("--force", "1d20, for strike"),
        ("--dice=14", "2d6, for HTC"),
        ("--dice=14,6", "1d6, for HTC"),
        ("--dice=14,6,5", "1d6, for HTK"),
    ] {
        let refusal = attack(faces).fails(1);
        assert!(refusal.contains(wanted), "{refusal}");
    }
    attack("--dice=14,6,5,2,1").ok();
    server.script("expect revision 5\nexpect Thug1 htc 7").ok();

    let player = server.invite(&["Ann", "--plays", "Stalker"]);
    assert!(
        server
            .longbox_as(&player, &["roll", "d6", "--ask-dice"])
            .fails(1)
            .contains("player-dice")
    );
    server.script("setting player-dice on").ok();
    server
        .longbox_as(&player, &["roll", "d6", "--blind", "--ask-dice"])
        .ok();
}

#[test]
fn shells_get_a_completion_script_and_pipes_get_no_shell() {
    let server = Server::start();
    assert!(
        server
            .longbox(&["completions", "bash"])
            .ok()
            .contains("--physical-dice")
    );
    assert!(server.longbox(&["play"]).fails(2).contains("longbox run -"));
}
