//! For those who write tools: typed lists, retry advice, validation and the whole audit report.

use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::*;
use tonic_types::StatusExt;

use crate::harness::*;

fn validating() -> RunLineRequest {
    RunLineRequest {
        validate_only: true,
        ..Default::default()
    }
}

#[tokio::test]
async fn a_sheets_lists_come_as_items() {
    for (game, flags, key, count) in [
        (
            "golden-heroes",
            "--template thug --power armour:1 --power flight:1",
            "powers",
            2,
        ),
        (
            "forgotten-futures",
            "--body 3 --mind 3 --soul 3",
            "weapons",
            0,
        ),
        ("faserip", "--talent boxing --talent law", "talents", 2),
    ] {
        let server = Server::with_game(game);
        let api = server.api();
        api.run(&format!("add Al {flags}")).await;
        let Some(Reply::Sheet(sheet)) = api.try_line("sheet Al", "").await.unwrap().reply else {
            panic!("no sheet")
        };
        let mut fields = sheet.sections.iter().flat_map(|section| &section.fields);
        assert_eq!(fields.clone().next().unwrap().list, None);
        let field = fields.find(|it| it.key == key).unwrap();
        let items = &field.list.as_ref().unwrap().items;
        assert_eq!(
            (items.len(), &items.join(", ")),
            (count, &field.value),
            "{game}"
        );
    }
}

#[tokio::test]
async fn an_error_says_whether_to_retry() {
    let server = Server::start_with(&["--max-failed-tokens", "1"]);
    let (stranger, mut advice) = (server.api_as("wrong"), Vec::new());
    while advice.len() < 2 {
        let refused = stranger.try_line("status", "").await.unwrap_err();
        let info = refused.get_details_error_info().unwrap();
        advice.push(format!("{} {}", info.reason, info.metadata["retry"]));
        advice.dedup();
    }
    assert_eq!(advice, ["BAD_TOKEN false", "RATE_LIMITED true"]);
}

#[tokio::test]
async fn a_player_who_validates_learns_only_of_a_refusal() {
    let server = Server::with_cast();
    let (referee, ann) = (
        server.api(),
        server.api_as(&server.invite(&["Ann", "--plays", "Stalker"])),
    );
    let fan = server.api_as(&server.invite(&["Fan", "--spectator"]));
    referee.run("add Lurker --template thug --hidden").await;
    let before = referee.log().await;

    for line in [
        "roll d20",
        "roll d20 --blind",
        "whisper Fan hello",
        "dice cut marmalade",
    ] {
        let reply = ann.ask(line, validating()).await.expect(line);
        let nothing = RunLineResponse {
            reply: Some(Reply::Commit(Commit::default())),
            ..Default::default()
        };
        assert_eq!(reply, nothing);
    }
    for (api, line, why) in [
        (&ann, "attack Stalker Lurker", "UNKNOWN_CHARACTER"),
        (&ann, "set Stalker htc 99", "NOT_ALLOWED"),
        (&ann, "dice reveal", "NOT_ALLOWED"),
        (&ann, "roll d6 --dice 3", "NOT_ALLOWED"),
        (&fan, "roll d6", "NOT_ALLOWED"),
    ] {
        let tried = api.ask(line, validating()).await.expect_err(line);
        let given = api.try_line(line, "").await.expect_err(line);
        assert_eq!(
            (reason(&tried).as_str(), tried.message()),
            (why, given.message())
        );
    }
    let preview = commit_in(
        referee
            .ask("damage Stalker --htc 7", validating())
            .await
            .unwrap(),
    );
    assert_has(&text(&preview), &["43"]);
    // A preview of this would give away a secret that stays in use.
    let reveal = referee.ask("dice reveal", validating()).await.unwrap();
    assert_eq!(commit_in(reveal), Commit::default());
    assert_eq!(referee.log().await, before);
}

#[tokio::test]
async fn one_call_gives_the_audit_that_the_command_line_assembles() {
    let server = Server::with_cast();
    let token = server.invite(&["Ann", "--plays", "Stalker"]);
    server
        .script("roll 3d6\nroll d20 --blind\ndice reveal")
        .ok();
    let client = longbox_client::Client::connect(&server.url.parse().unwrap())
        .await
        .unwrap();
    for (token, rolls) in [(ADMIN, 2), (&token, 1)] {
        let report = client
            .with_token(token)
            .unwrap()
            .audit_report("test")
            .await
            .unwrap();
        assert_eq!(
            (&report.failure, report.revision, report.rolls_verified),
            (&None, 8, rolls)
        );
        let printed = server.longbox_as(token, &["audit", "--json"]).ok();
        let printed: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(printed["hash"], report.hash);
        assert_eq!(
            printed["commandsRedecided"],
            report.commands_redecided.unwrap().to_string()
        );
    }
}
