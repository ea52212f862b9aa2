//! Commands over gRPC: retries, races and refusals.

use longbox_proto::golden_heroes::v1::Attack;
use longbox_proto::v1::{
    Command, CreateCampaignRequest, ListCampaignsRequest, ListCommitsRequest, RunLineRequest,
    SubmitRequest,
};
use tokio::task::JoinSet;
use tonic::Code;
use tonic_types::StatusExt;

use crate::harness::*;

#[tokio::test]
async fn a_typed_attack_is_the_same_command_as_its_line() {
    let server = Server::with_cast();
    let api = server.api();
    let attack = Attack {
        attacker: "stalker".into(),
        target: "Thug1".into(),
        form: "fist".into(),
        situation: Some(Default::default()),
        ..Attack::default()
    };
    let command = Command {
        dice: vec![14, 6, 5, 2],
        action: Some(attack.into()),
        ..Command::default()
    };
    let request = SubmitRequest {
        command: Some(command),
        request_id: "punch".into(),
        ..SubmitRequest::default()
    };
    let typed = api.table().submit(request).await.unwrap().into_inner();
    // 6 + 5 + Strength 2 off a stock thug's 20.
    assert_eq!(api.get("Thug1 htc").await, "7");

    let retried = api
        .try_line("attack stalker Thug1 --with fist --dice 14,6,5,2", "punch")
        .await
        .unwrap();
    assert!(retried.repeated);
    assert_eq!(Some(commit_in(retried)), typed.commit);
}

#[tokio::test]
async fn a_retry_gets_the_first_answer_and_the_same_dice_even_after_a_restart() {
    let mut server = Server::with_campaign();
    let first = server.api().try_line("roll 20d1000", "once").await.unwrap();
    server.api().run("roll 1d6").await;
    server.restart();

    let again = server.api().try_line("roll 20d1000", "once").await.unwrap();
    assert_eq!((first.repeated, again.repeated), (false, true));
    assert_eq!(
        (&first.reply, &first.outcome),
        (&again.reply, &again.outcome)
    );
    let other = server.api().try_line("roll 1d4", "once").await.unwrap_err();
    assert_eq!(
        (other.code(), reason(&other).as_str()),
        (Code::AlreadyExists, "REQUEST_ID_REUSED")
    );
    assert_eq!(server.api().get("revision").await, "3");
}

/// The "lost write" fault: 5 and 7 damage at once on 30, with one retried, leave 18.
#[tokio::test]
async fn writes_at_once_all_count_and_a_retried_one_counts_once() {
    let server = Server::with_cast();
    server.api().run("set Stalker htc 30").await;
    let mut writers = JoinSet::new();
    for (amount, id) in [(5, "five"), (7, "seven"), (7, "seven")] {
        let api = server.api();
        writers.spawn(async move {
            api.try_line(&format!("damage Stalker --htc {amount}"), id)
                .await
                .unwrap()
        });
    }
    assert_eq!(
        writers
            .join_all()
            .await
            .iter()
            .filter(|reply| reply.repeated)
            .count(),
        1
    );
    assert_eq!(server.api().get("Stalker htc").await, "18");
}

#[tokio::test]
async fn of_racers_who_expect_one_revision_exactly_one_wins() {
    let server = Server::with_campaign();
    let mut racers = JoinSet::new();
    for _ in 0..8 {
        let request = RunLineRequest {
            line: "roll d6".into(),
            expected_revision: Some(1),
            ..RunLineRequest::default()
        };
        let mut table = server.api().table();
        racers.spawn(async move { table.run_line(request).await.err() });
    }
    let losers: Vec<_> = racers.join_all().await.into_iter().flatten().collect();
    assert_eq!(losers.len(), 7);
    for lost in losers {
        let info = lost.get_details_error_info().unwrap();
        assert_eq!(
            (lost.code(), &*info.reason, &*info.metadata["revision"]),
            (Code::Aborted, "STALE_REVISION", "2")
        );
    }
}

#[tokio::test]
async fn bad_input_gets_a_code_a_reason_and_a_next_step_and_logs_nothing() {
    use Code::{FailedPrecondition as Precondition, InvalidArgument as Invalid, NotFound};
    let server = Server::with_cast();
    let api = server.api();
    api.run("fight start --dice 8,3").await;
    let long_line = format!("note {}", "x".repeat(20_000));
    // Short enough as typed, but not once each `%` is logged as 100.
    let long_roll = format!("roll {}1", "d%+".repeat(90));
    let cases = [
        (long_roll.as_str(), Invalid, "LIMIT_EXCEEDED", ""),
        (
            "attack Stlaker Thug1",
            NotFound,
            "UNKNOWN_CHARACTER",
            "Did you mean `Stalker`?",
        ),
        (
            "attack Stalker Thug",
            Invalid,
            "AMBIGUOUS_NAME",
            "Thug1 or Thug2",
        ),
        (
            "atack Stalker Thug1",
            Invalid,
            "UNKNOWN_VERB",
            "Did you mean `attack`?",
        ),
        (
            "fight",
            Invalid,
            "UNKNOWN_VERB",
            "`fight start` or `fight end`",
        ),
        (
            "attack Stalker Thug1 --with pistle",
            Invalid,
            "UNKNOWN_CHOICE",
            "pistol",
        ),
        (
            "attack Stalker Thug1 --wiht fist",
            Invalid,
            "UNKNOWN_FLAG",
            "Did you mean `--with`?",
        ),
        ("attack Stalker", Invalid, "BAD_USAGE", "help attack"),
        (
            "attack Stalker Thug1 --dice 21",
            Invalid,
            "IMPOSSIBLE_FACE",
            "1 to 20",
        ),
        ("roll d6 --dice 3,4", Invalid, "LEFTOVER_DICE", "Enter only"),
        (
            "roll d6 --dice six",
            Invalid,
            "BAD_VALUE",
            "one face per die",
        ),
        (
            "attack Thug1 Stalker",
            Precondition,
            "NOT_YOUR_TURN",
            "status",
        ),
        ("dodge Ironclad", Precondition, "NO_SUCH_PROMPT", "status"),
        ("fight start", Precondition, "FIGHT_RUNNING", "fight end"),
        (
            "add stalker --side heroes --template thug",
            Code::AlreadyExists,
            "NAME_TAKEN",
            "another",
        ),
        ("roll 2d6+", Invalid, "BAD_NOTATION", ""),
        ("roll 1001d6", Invalid, "LIMIT_EXCEEDED", ""),
        (&long_line, Invalid, "LIMIT_EXCEEDED", "Shorten"),
        ("note \u{1b}[2J", Invalid, "BAD_VALUE", "without"),
        ("sheet \"Stalker", Invalid, "BAD_USAGE", "Close"),
        (
            "get Stalker htc --at 99",
            Code::OutOfRange,
            "FUTURE_REVISION",
            "earlier",
        ),
    ];
    for (line, code, reason, next_step) in cases {
        let refused = api.try_line(line, "").await.expect_err(line);
        let info = refused.get_details_error_info().unwrap();
        assert_eq!(
            (refused.code(), &*info.reason, &*info.domain),
            (code, reason, "longbox"),
            "{refused}"
        );
        let hint = &info.metadata["hint"];
        assert!(
            !hint.is_empty() && hint.contains(next_step),
            "{}: {hint}",
            refused.message()
        );
    }
    assert_eq!(api.get("revision").await, "5");
}

#[tokio::test]
async fn campaigns_are_made_once_found_in_any_case_and_listed_in_pages() {
    let server = Server::start();
    let create = async |name: &str, game: &str, id: &str| {
        let request = CreateCampaignRequest {
            name: name.into(),
            game: game.into(),
            request_id: id.into(),
        };
        server
            .api()
            .campaigns()
            .create_campaign(request)
            .await
            .map(|reply| reply.into_inner().campaign)
    };
    let first = create("Night Watch", "golden-heroes", "a").await.unwrap();
    assert_eq!(
        create("Night Watch", "golden-heroes", "a").await.unwrap(),
        first
    );
    assert_eq!(
        reason(
            &create("night watch", "golden-heroes", "b")
                .await
                .unwrap_err()
        ),
        "NAME_TAKEN"
    );
    assert_eq!(
        reason(&create("Chess", "chess", "").await.unwrap_err()),
        "UNKNOWN_CHOICE"
    );
    create("Dawn Patrol", "golden-heroes", "").await.unwrap();

    assert_eq!(
        server
            .api()
            .in_campaign("NIGHT WATCH")
            .get("revision")
            .await,
        "1"
    );
    assert_eq!(server.api().refusal("status").await, "UNKNOWN_CAMPAIGN");
    let (mut names, mut page_token) = (Vec::new(), String::new());
    for _ in 0..2 {
        let request = ListCampaignsRequest {
            page_size: 1,
            page_token,
        };
        let page = server
            .api()
            .campaigns()
            .list_campaigns(request)
            .await
            .unwrap()
            .into_inner();
        names.extend(page.campaigns.into_iter().map(|campaign| campaign.name));
        page_token = page.next_page_token;
    }
    assert_eq!(
        (names, page_token.as_str()),
        (vec!["Dawn Patrol".to_owned(), "Night Watch".to_owned()], "")
    );
}

#[tokio::test]
async fn history_is_paged_either_way_within_a_range() {
    let mut server = Server::with_campaign();
    server.script(&"roll d6\n".repeat(79)).ok();
    server.restart();
    let range = ListCommitsRequest {
        after_revision: 3,
        through_revision: 75,
        page_size: 35,
        ..Default::default()
    };
    assert_eq!(
        revisions(&server.api().list(range.clone()).await),
        Vec::from_iter(4..=75)
    );
    let backwards = ListCommitsRequest {
        newest_first: true,
        ..range
    };
    assert_eq!(
        revisions(&server.api().list(backwards).await),
        Vec::from_iter((4..=75).rev())
    );
}
