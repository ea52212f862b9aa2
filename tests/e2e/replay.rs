//! Looking back: views of the past, `why`, filters, `replay` and forks.

use longbox_campaign::Caller;
use longbox_proto::v1::ListChangesRequest;

use crate::harness::*;

/// Ann (#5) plays Stalker, who is hurt at #6, #8 and #9; #9 is undone by #10.
fn played() -> (Server, String) {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let script = "damage Stalker --htc 5\nbookmark Before the vault\ndamage Stalker --htc 10\ndamage Stalker --htc 20\nundo";
    server.script(script).ok();
    (server, ann)
}

fn numbers(log: &str) -> Vec<u64> {
    log.lines()
        .filter_map(|line| line.strip_prefix('#')?.split(' ').next()?.parse().ok())
        .collect()
}

#[tokio::test]
async fn a_sheet_can_be_seen_at_a_revision_a_bookmark_or_a_time_and_from_any_seat() {
    let (server, _) = played();
    let api = server.api();
    let time = api.log().await[7].time.unwrap();
    for (at, htc) in [
        ("2", "50"),
        ("#9", "15"),
        ("\"before THE vault\"", "45"),
        (&time.to_string(), "35"),
        ("2999-01-01T00:00+01:00", "35"),
    ] {
        assert_eq!(
            api.get(&format!("Stalker htc --at {at}")).await,
            htc,
            "{at}"
        );
    }
    for (line, reason) in [
        ("get Stalker htc --at 1", "UNKNOWN_CHARACTER"),
        ("status --at 1999-01-01T00:00Z", "BAD_VALUE"),
        ("status --at 2026-03-01T21:30", "BAD_VALUE"),
        ("status --at elsewhere", "UNKNOWN_CHOICE"),
        ("status --as Nobody", "UNKNOWN_SEAT"),
        ("get Ironclad htc --as Ann", "UNKNOWN_CHOICE"),
        ("get Stalker htc --as spectator", "UNKNOWN_CHOICE"),
    ] {
        assert_eq!(api.refusal(line).await, reason, "{line}");
    }
    // As Ann saw it then, though she has since been moved.
    api.run("seat Ann --plays Ironclad").await;
    assert_eq!(api.get("Stalker htc --at 6 --as Ann").await, "45");
    assert_eq!(
        api.refusal("get Stalker htc --as Ann").await,
        "UNKNOWN_CHOICE"
    );
}

#[test]
fn why_lists_the_steps_that_are_still_in_force() {
    let (server, ann) = played();
    server.script("set Stalker htc 40").ok();
    let why = server.longbox_as(&ann, &["why", "Stalker", "htc"]).ok();
    let steps: Vec<String> = why
        .lines()
        .map(|line| {
            line.split_whitespace()
                .take(4)
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    assert_eq!(
        steps,
        [
            "Stalker's htc is 40",
            "#2 none → 50",
            "#6 50 → 45",
            "#8 45 → 35",
            "#11 35 → 40"
        ],
        "{why}"
    );
    assert!(
        server
            .longbox(&["why", "Stalker", "htc", "--at", "9"])
            .ok()
            .contains("35 → 15")
    );
    server
        .longbox_as(&ann, &["why", "Ironclad", "htc"])
        .fails(1);
}

#[tokio::test]
async fn why_pages_across_snapshots_and_undos_that_straddle_them() {
    let shelf = Shelf::new(1);
    let campaign = create(&shelf.library(3), "test").await;
    run(&campaign, CAST[0]).await;
    for line in ["damage Stalker --htc 1"; 9]
        .into_iter()
        .chain(["undo 5", "damage Stalker --htc 6"])
    {
        run(&campaign, line).await;
    }
    let mut request = ListChangesRequest {
        character: "Stalker".into(),
        field: "htc".into(),
        page_size: 2,
        ..Default::default()
    };
    let mut steps = Vec::new();
    loop {
        let page = campaign
            .changes(&Caller::Admin, request.clone())
            .await
            .unwrap();
        steps.extend(
            page.changes
                .iter()
                .map(|change| format!("#{} {}→{}", change.revision, change.before, change.after)),
        );
        if page.next_page_token.is_empty() {
            break;
        }
        request.page_token = page.next_page_token;
    }
    assert_eq!(
        steps,
        [
            "#13 46→40",
            "#6 47→46",
            "#5 48→47",
            "#4 49→48",
            "#3 50→49",
            "#2 →50"
        ]
    );
}

#[test]
fn the_log_filters_by_character_kind_seat_range_and_text() {
    let (server, ann) = played();
    server.longbox_as(&ann, &["note", "Vault door: OPEN"]).ok();
    server.script("note the vault is a trap\nrevoke Ann").ok();
    let log = |flags: &[&str]| numbers(&server.longbox(&[&["log"], flags].concat()).ok());
    assert_eq!(log(&["--character", "Thug2"]), [4]);
    assert_eq!(log(&["--kind", "damage_taken,undone"]), [6, 8, 9, 10]);
    assert_eq!(log(&["--seat", "ann"]), [11]);
    assert_eq!(
        log(&["--after", "before the vault", "--through", "9"]),
        [8, 9]
    );
    assert_eq!(log(&["--text", "VAULT"]), [7, 11, 12]);
    server.script("add Mistake --template thug\nundo").ok();
    assert_eq!(log(&["--character", "Mistake"]), [14, 15]);
    assert_eq!(log(&["--text", "vault", "--as", "spectator"]), [7, 11]);
    assert_eq!(
        log(&["--text", "vault", "--seat", "admin", "--last", "1"]),
        [12]
    );
}

#[test]
fn replay_steps_through_the_latest_fight_with_the_table_after_each_commit() {
    let server = Server::with_cast();
    assert!(server.longbox(&["replay"]).fails(1).contains("no fight"));
    let fight = "fight start --dice 8,3\nattack Stalker Thug1 --with fist --dice 14,6,5,2\nfight end\nroll d6\n";
    server
        .script(&format!("fight start\nfight end\n{fight}fight start\nundo"))
        .ok();

    let replay = server.longbox(&["replay"]).ok();
    assert_eq!(numbers(&replay), [7, 8, 9]);
    let (before, after) = replay.split_once("#8 Stalker punches").unwrap();
    assert!(
        !before.contains("7/20") && after.contains("7/20"),
        "{replay}"
    );
    assert!(
        !server
            .longbox(&["replay", "--as", "spectator"])
            .ok()
            .contains("7/20")
    );
    assert_eq!(
        numbers(&server.longbox(&["replay", "--to", "6"]).ok()),
        [5, 6]
    );
    assert_eq!(
        numbers(&server.longbox(&["replay", "--from", "11"]).ok()),
        [11, 12]
    );
}

#[tokio::test]
async fn a_fork_keeps_the_history_and_leaves_the_seats_request_ids_and_dice_behind() {
    let (mut server, ann) = played();
    let test = |server: &Server| server.api().in_campaign("test");
    test(&server).try_line("roll d6", "mine").await.unwrap();
    for _first_try_and_retry in 0..2 {
        server
            .longbox(&[
                "campaign",
                "fork",
                "What if",
                "--campaign",
                "test",
                "--request-id",
                "fork",
            ])
            .ok();
    }
    server
        .longbox(&[
            "campaign",
            "fork",
            "Earlier",
            "--campaign",
            "test",
            "--at",
            "9",
        ])
        .ok();
    assert!(
        server
            .longbox(&["campaign", "fork", "earlier"])
            .fails(1)
            .contains("already")
    );
    let elsewhere = [
        "campaign",
        "fork",
        "What if",
        "--campaign",
        "test",
        "--at",
        "4",
        "--request-id",
        "fork",
    ];
    assert!(
        server
            .longbox(&elsewhere)
            .fails(1)
            .contains("different command")
    );
    server.restart();

    let fork = server.api().in_campaign("what if");
    assert_eq!(fork.log().await[..11], test(&server).log().await);
    assert!(!fork.try_line("roll d6", "mine").await.unwrap().repeated);
    assert_eq!(
        server
            .api_as(&ann)
            .in_campaign("What if")
            .refusal("status")
            .await,
        "NOT_ALLOWED"
    );
    assert!(
        server
            .longbox(&["seats", "--campaign", "what if"])
            .ok()
            .starts_with("Nobody")
    );
    assert_ne!(
        text(&fork.run("roll 9d1000").await),
        text(&test(&server).run("roll 9d1000").await)
    );

    server
        .script("campaign use Earlier\nexpect Stalker htc 15\nundo 2\nexpect Stalker htc 45\ndice reveal")
        .ok();
    assert_eq!(test(&server).get("Stalker htc").await, "35");
    fork.run("dice reveal").await;
    let report: serde_json::Value = serde_json::from_str(
        &server
            .longbox(&["audit", "--json", "--campaign", "what if"])
            .ok(),
    )
    .unwrap();
    assert_eq!(
        (&report["rollsVerified"], &report["rollsUnverifiable"]),
        (&"2".into(), &"1".into())
    );
}
