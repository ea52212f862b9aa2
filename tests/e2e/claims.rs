//! Players' claims, through the real programs.

use longbox_proto::golden_heroes::v1::{Attack, Situation};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Answer, Command, SubmitRequest, SubmitResponse};

use crate::harness::*;

const CLAIM: [&str; 6] = [
    "attack", "Stalker", "Thug1", "--with", "bazooka", "--behind",
];
const WORDING: &str = "bazooka, which is not on the sheet; from behind";

/// A fight in which the referee asks to be asked, and the token of Stalker's player.
fn asking() -> (Server, String) {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let script = "setting player-claims ask\nfight start --dice 8,3";
    server.script(script).ok();
    (server, ann)
}

/// The numbers on the report's line that starts with `label`.
fn counts(report: &str, label: &str) -> Vec<u32> {
    let line = report.lines().rfind(|it| it.trim().starts_with(label));
    let words = line.unwrap_or_default().split_whitespace();
    words.filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn every_claim_is_marked_and_counted_alike_live_and_in_any_seats_archive() {
    let (server, ann) = asking();
    let spectator = server.invite(&["Sam", "--spectator"]);
    let play = |words: &[&str]| server.longbox_as(&ann, words).ok();
    assert_has(&play(&CLAIM), &[WORDING, "Waiting for the referee."]);
    server.script("deny it is in the van").ok();
    play(&["attack", "Stalker", "Thug1", "--modifier", "9"]);
    let accepted = server.longbox(&["accept", "--dice", "5,1,1,1"]).ok();
    assert_has(&accepted, &["by Ann, accepted: +9 to strike"]);
    server.script("setting player-claims trust").ok();
    assert_has(&play(&CLAIM), &["by Ann: bazooka"]);

    let log = play(&["log", "--kind", "claimed"]);
    assert_has(&log, &["it is in the van", "+9 to strike", WORDING]);
    let public = server.longbox_as(&spectator, &["log"]).ok();
    assert_has(&public, &["by Ann, accepted"]);
    assert!(!public.contains("van") && !public.contains("not on the sheet"));

    for token in [ADMIN, &ann, &spectator] {
        server.save("seen.jsonl", server.longbox_as(token, &["export"]).ok());
        for audit in [&["audit"][..], &["audit", "seen.jsonl"]] {
            let report = server.longbox_as(token, audit).ok();
            assert_eq!(counts(&report, "Players' claims"), [5], "{report}");
            assert_eq!(counts(&report, "Ann"), [5, 2, 1, 2, 0], "{report}");
            assert!(!report.contains("Differences"), "{report}");
        }
    }
}

#[test]
fn a_waiting_claim_survives_a_restart_an_undo_a_fork_and_an_import() {
    let (mut server, ann) = asking();
    server.longbox_as(&ann, &CLAIM).ok();
    server.restart();
    let status = |more: &[&str]| server.longbox(&[&["status"], more].concat()).ok();
    assert_has(&status(&[]), &[WORDING, "accept", "deny"]);
    assert_has(&server.longbox(&["options"]).ok(), &["accept Stalker"]);
    assert_has(&server.longbox_as(&ann, &["status"]).ok(), &["withdraw"]);

    server.script("accept\nundo\ndeny\nundo").ok();
    assert_has(&status(&[]), &[WORDING]);
    server.save("waiting.jsonl", server.longbox(&["export"]).ok());
    server
        .script("undo\nrefuse --reason NO_SUCH_PROMPT accept")
        .ok();
    assert_has(&status(&["--at", "8"]), &[WORDING]);
    server.longbox(&["audit"]).ok();

    // Neither copy has Ann's seat.
    server
        .longbox(&["campaign", "fork", "forked", "--at", "8"])
        .ok();
    server
        .longbox(&["import", "waiting.jsonl", "--name", "imported"])
        .ok();
    for copy in ["forked", "imported"] {
        let accepted = server.longbox(&["accept", "--campaign", copy]).ok();
        assert_has(&accepted, &["Stalker attacks Thug1", "by Ann, accepted"]);
        server.longbox(&["audit", "--campaign", copy]).ok();
    }
}

#[test]
fn undoing_a_whole_action_takes_back_an_answers_claim_with_the_attack() {
    let (server, ann) = asking();
    server
        .script("fight end\nattack Ironclad Stalker --dice 15")
        .ok();
    server.longbox_as(&ann, &["parry", "Stalker", "sword"]).ok();
    server.script("accept").ok();
    let undone = server.longbox(&["undo", "--action"]).ok();
    assert_has(&undone, &["#9, #10 and #11"]);
}

#[test]
fn a_claim_has_its_seats_present_permissions_and_goes_with_the_seat() {
    let (server, ann) = asking();
    server.longbox_as(&ann, &CLAIM).ok();
    server
        .script(
            "seat Ann --plays Thug2
             refuse --reason NOT_ALLOWED accept
             seat Ann --plays Stalker
             accept
             revoke Ann
             undo
             refuse --reason NO_SUCH_PROMPT accept",
        )
        .ok();
    server.longbox(&["audit"]).ok();
}

async fn submit(api: &Api, action: impl Into<Action>, id: &str) -> SubmitResponse {
    let request = SubmitRequest {
        command: Some(Command {
            action: Some(action.into()),
            ..Command::default()
        }),
        request_id: id.to_owned(),
        ..SubmitRequest::default()
    };
    api.table().submit(request).await.unwrap().into_inner()
}

#[tokio::test]
async fn a_typed_claim_waits_and_a_retry_of_it_or_of_its_answer_counts_once() {
    let (server, ann) = asking();
    let (player, referee) = (server.api_as(&ann), server.api());
    let mut feed = player.subscribe(7).await;
    let attack = Attack {
        attacker: "Stalker".to_owned(),
        target: "Thug1".to_owned(),
        situation: Some(Situation {
            surprise: true,
            ..Situation::default()
        }),
        ..Attack::default()
    };
    let waiting = submit(&player, attack.clone(), "a").await;
    assert_eq!(waiting.outcome, "waiting");

    let table = referee.current_table().await;
    let [prompt] = &table.prompts[..] else {
        panic!("one claim is waiting")
    };
    assert_eq!((&*prompt.claimant, &*prompt.topic), ("Ann", "claim"));
    let answer = Answer {
        prompt: prompt.id,
        option: prompt.options[0].name.clone(),
        ..Answer::default()
    };
    let accepted = submit(&referee, answer.clone(), "b").await;
    assert_eq!(submit(&referee, answer, "b").await.commit, accepted.commit);
    assert_eq!(submit(&player, attack, "a").await.commit, waiting.commit);
    assert_eq!(referee.get("revision").await, "9");
    let streamed = feed.through(9).await;
    assert_has(&text(&streamed[1]), &["by Ann, accepted: surprise"]);
}

#[test]
fn the_page_marks_a_claim_and_gives_only_the_referee_buttons_to_decide_it() {
    let (server, ann) = asking();
    server.longbox_as(&ann, &CLAIM).ok();
    let cookie = |token: &str| format!("cookie: longbox={token}");
    let page = |token| server.http("/t/test", &[&cookie(token)], "");
    let (accept, deny) = ("data-line=\"accept --prompt 1\"", "\"deny --prompt 1\"");
    assert_has(&page(ADMIN), &[WORDING, accept, deny]);
    let own = page(&ann);
    assert_has(&own, &[WORDING, "withdraw --prompt 1", "Stalker</bdi> can"]);
    assert!(!own.contains(accept));
    assert!(
        !server
            .http("/t/test/overlay", &[&cookie(ADMIN)], "")
            .contains("bazooka")
    );

    let press = |id: &str| {
        let form = format!("line=accept+--prompt+1&id={id}&premise=prompt-1&drawn=8");
        server.http(
            "/t/test/line",
            &[&cookie(ADMIN), "x-longbox-page: 1"],
            &form,
        )
    };
    assert_has(&press("a"), &[" 200 "]);
    assert_has(&press("b"), &["Too late"]);
    let badge = "<span class=\"badge\">claim</span>";
    assert_has(&page(&ann), &[badge, "by Ann, accepted"]);
}
