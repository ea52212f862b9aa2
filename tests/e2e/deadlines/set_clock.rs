//! In this process, on a clock that the test sets.

use std::time::Duration;

use longbox_proto::v1::*;
use longbox_rules::Reason;

use super::{ADMIN, Game, HOUR, NOTHING};
use crate::harness::*;

const PAUSED: &str = "Nobody is playing, so deadlines are paused until someone does";

#[tokio::test]
async fn a_turn_is_passed_on_the_second_after_one_reminder() {
    let mut game = Game::duel().await;
    assert_eq!(game.at_second(18 * HOUR - 1).await, NOTHING);
    assert_eq!(game.at(18).await, ["Reminder: 6h left for Hero's turn"]);
    assert_eq!(game.at_second(24 * HOUR - 1).await, NOTHING);
    assert_eq!(game.at(24).await, ["Time is up for Hero's turn"]);
    assert_eq!(game.get("turn").await, "Foe");
    assert_eq!(game.hours(ADMIN).await, [[Some(24), Some(48)]]);
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_prompt_falls_to_the_default_and_an_answer_in_time_stops_it() {
    let mut game = Game::attacked().await;
    assert_eq!(game.at(19).await, ["Reminder: 6h left for Hero's answer"]);
    assert_eq!(game.at(25).await, ["Time is up for Hero's answer"]);
    let fall = game.commits(ADMIN, game.seen - 1).await.remove(0);
    let closed = fall.events.into_iter().find_map(|event| match event.fact {
        Some(event::Fact::PromptClosed(closed)) => Some(closed.option),
        _ => None,
    });
    assert_eq!(closed.as_deref(), Some("fighting"));

    let mut game = Game::attacked().await;
    game.at(24).await;
    game.run("fighting Hero").await;
    assert_eq!(game.at(25).await, NOTHING);
}

#[tokio::test]
async fn in_golden_heroes_a_turn_is_passed_and_a_blow_is_answered() {
    let hero = CAST[0].replace("Stalker", "Hero");
    let mut game = Game::of(
        "golden-heroes",
        &[
            &hero,
            CAST[1],
            "setting deadline 24h",
            "fight start --dice 10,1",
        ],
    )
    .await;
    assert_eq!(game.get("turn").await, "Hero");
    assert_eq!(game.at(24).await, ["Time is up for Hero's turn"]);
    assert_eq!(game.get("turn").await, "Ironclad");
    game.run("undo").await;
    game.run("attack Hero Ironclad --dice 19").await;
    assert_eq!(game.at(48).await, ["Time is up for Ironclad's answer"]);
    let table = game.campaign().await.table(ADMIN, None).await.unwrap();
    assert_eq!(table.prompts, []);
    game.assert_is_sound().await;
}

#[tokio::test]
async fn in_forgotten_futures_all_who_have_not_declared_pass_together() {
    let lines = [
        "add Hero --side heroes",
        "add Foe --side villains",
        "add Cat",
        "setting deadline 24h",
        "fight start",
        "pass Cat",
    ];
    let mut game = Game::of("forgotten-futures", &lines).await;
    assert_eq!(game.at(24).await, ["Time is up for Hero's turn"]);
    let fall = game.commits(ADMIN, game.seen - 1).await.remove(0);
    assert_has(&text(&fall), &["Time is up for Foe's turn"]);
    assert_lacks(&text(&fall), &["Time is up for Cat"]);
    assert_eq!(
        game.at(48).await,
        ["Time is up for the referee to move the fight on"]
    );
    assert_eq!(game.get("round").await, "2");
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_claim_is_denied_and_its_player_loses_no_time_by_it() {
    let mut game = Game::duel().await;
    game.run("setting player-claims ask").await;
    game.at(10).await;
    let claim = run_as(
        &game.campaign().await,
        &game.ann,
        "attack Hero Foe --shift 2",
    )
    .await;
    game.seen = commit_in(claim.unwrap()).revision;
    assert_eq!(game.inbox(&game.ann).await, []);
    assert_eq!(
        game.at(34).await,
        ["Time is up for the referee's verdict on a claim"]
    );
    assert_eq!(game.inbox(ADMIN).await, []);
    assert_eq!(game.hours(&game.ann).await, [[Some(34), Some(58)]]);
    game.assert_is_sound().await;
}

#[tokio::test]
async fn it_falls_in_an_unloaded_campaign_which_then_stays_unloaded() {
    let game = Game::duel().await;
    game.library.unload_idle(Duration::ZERO);
    for (hour, next) in [(0, 18), (18, 6), (24, 18)] {
        game.shelf.set_clock(Duration::from_hours(hour));
        let sleep = game.library.ring_alarms().await.unwrap();
        assert_eq!(
            (sleep, game.library.loaded()),
            (Some(Duration::from_hours(next)), 0)
        );
    }
    assert_eq!(game.get("turn").await, "Foe");
}

#[tokio::test]
async fn nothing_is_read_until_something_is_due() {
    let game = Game::duel().await;
    let (library, meter) = game.shelf.metered(4);
    game.shelf.set_clock(Duration::from_hours(17));
    library.ring_alarms().await.unwrap();
    assert_eq!(meter.take_count(), 0);
}

#[tokio::test]
async fn after_an_outage_a_wait_falls_once_and_the_next_starts_then() {
    let mut game = Game::duel().await;
    game.library = game.shelf.library(4);
    assert_eq!(game.at(1000).await, ["Time is up for Hero's turn"]);
    game.library = game.shelf.library(4);
    assert_eq!(game.at(1000).await, NOTHING);
    assert_eq!(game.hours(ADMIN).await, [[Some(1000), Some(1024)]]);
}

#[tokio::test]
async fn undoing_a_timed_answer_starts_its_clock_again_and_redo_brings_it_back() {
    let mut game = Game::attacked().await;
    game.at(19).await;
    game.at(25).await;
    let health = game.get("Hero health").await;
    game.at(30).await;
    game.run("undo").await;
    assert_eq!(game.hours(&game.ann).await, [[Some(1), Some(54)]]);
    assert_eq!(game.at(48).await, ["Reminder: 6h left for Hero's answer"]);
    game.run("redo").await;
    assert_eq!(game.inbox(&game.ann).await, []);
    assert_eq!(game.get("Hero health").await, health);

    // The attack is decided again with a new prompt, and the timed answer finds it.
    game.run("amend --shift 1").await;
    assert_eq!(game.inbox(&game.ann).await, []);
    game.assert_is_sound().await;
}

#[tokio::test]
async fn an_undo_passes_over_a_reminder_and_leaves_other_scenes_clocks_alone() {
    let mut game = Game::duel().await;
    game.run("scene new Docks").await;
    game.run("add Cat --ranks gd,gd,gd,gd,gd,gd,gd --scene Docks")
        .await;
    game.run("set Hero health 50").await;
    game.at(18).await;
    game.run("undo --scene Docks").await;
    assert_eq!(game.hours(&game.ann).await, [[Some(0), Some(24)]]);
    game.run("undo --scene main").await;
    assert_eq!(game.get("Hero health").await, "80");
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_queued_line_that_plays_shows_that_someone_is_playing() {
    let mut game = Game::duel().await;
    game.at(24).await;
    game.run("queue Hero act waves").await;
    // It plays on day 2, so only the falls of days 3, 5 and 7 count.
    for day in 2..=6 {
        assert_eq!(game.at(24 * day).await.len(), 1);
    }
    assert_eq!(game.at(168).await, ["Time is up for Hero's turn", PAUSED]);
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_sleeping_referee_pauses_a_table_only_if_no_player_is_waited_for() {
    let mut game = Game::duel().await;
    game.run("set Hero dead yes").await;
    game.run("next").await;
    for day in 1..20 {
        assert_eq!(game.at(24 * day).await.len(), 1);
    }
    assert_eq!(game.at(24 * 20).await[1..], [PAUSED]);
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_submitted_sheet_waits_on_the_referee_and_never_falls() {
    let lines = ["character new Hero", "setting deadline 24h"];
    let mut game = Game::of("faserip", &lines).await;
    assert_eq!(game.inbox(ADMIN).await, []);
    game.at(3).await;
    game.run("character submit Hero").await;
    assert_eq!(game.at(100).await, NOTHING);
    assert_eq!(game.hours(ADMIN).await, [[Some(3), None]]);
    let text = "Hero's sheet is waiting for your approval.";
    assert_eq!(game.inbox(ADMIN).await[0].text, text);
    assert_eq!(game.inbox(&game.ann).await, []);

    for settling in [
        "character approve Hero",
        "remove Hero",
        "character talent Hero judo",
    ] {
        game.run(settling).await;
        assert_eq!(game.inbox(ADMIN).await, [], "{settling}");
        game.run("undo").await;
        assert_eq!(game.hours(ADMIN).await, [[Some(3), None]], "{settling}");
    }
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_table_where_nobody_plays_pauses_until_someone_does() {
    let mut game = Game::duel().await;
    // Hero's turn falls on the odd days, and Foe's on the even.
    for day in 1..=4 {
        assert_eq!(game.at(24 * day).await.len(), 1);
    }
    assert_eq!(game.at(120).await, ["Time is up for Hero's turn", PAUSED]);
    assert_eq!(game.library.ring_alarms().await.unwrap(), None);
    assert_eq!(game.at(500).await, NOTHING);
    assert!(game.inbox(ADMIN).await[0].paused);
    assert_eq!(game.hours(ADMIN).await, [[Some(120), None]]);

    game.run("say I am back").await;
    assert_eq!(game.hours(ADMIN).await, [[Some(120), Some(524)]]);
    // One person who keeps playing keeps it going.
    for day in 1..=5 {
        assert_eq!(game.at(500 + 24 * day).await.len(), 1);
        game.run("say still here").await;
    }
    game.assert_is_sound().await;
}

#[tokio::test]
async fn a_new_deadline_counts_from_when_it_is_set() {
    let mut game = Game::duel().await;
    game.run("setting deadline off").await;
    assert_eq!(game.at(100).await, NOTHING);
    assert_eq!(game.hours(&game.ann).await, [[Some(0), None]]);
    game.run("setting deadline 2d").await;
    game.run("setting deadline 60M").await;
    assert_eq!(game.at(101).await, ["Time is up for Hero's turn"]);

    for bad in [
        "24",
        "0s",
        "h",
        "1.5h",
        "366d",
        "2w",
        "é",
        "99999999999999999999d",
    ] {
        let refused = run_as(
            &game.campaign().await,
            ADMIN,
            &format!("setting deadline {bad}"),
        )
        .await;
        let refusal = refused.unwrap_err();
        assert_eq!(refusal.reason, Reason::BadValue, "{bad}");
        assert_has(&refusal.hint, &["1s to 365d"]);
    }
}

#[tokio::test]
async fn nothing_falls_in_a_retired_campaign_or_an_untouched_fork() {
    let mut game = Game::duel().await;
    let request = ForkCampaignRequest {
        campaign: "test".into(),
        name: "fork".into(),
        ..Default::default()
    };
    let fork = game.library.fork(ADMIN, request).await.unwrap();
    let forked_at = fork.summary(ADMIN).unwrap().revision;
    for (reopen, hour) in [(false, 100), (true, 117)] {
        let request = submission(RetireCampaign { reopen });
        game.campaign().await.submit(ADMIN, request).await.unwrap();
        game.seen += 1;
        assert_eq!(game.at(hour).await, NOTHING);
    }
    assert_eq!(game.at(124).await, ["Time is up for Hero's turn"]);
    assert_eq!(fork.summary(ADMIN).unwrap().revision, forked_at);
}

fn submission(action: impl Into<command::Action>) -> SubmitRequest {
    let command = Command {
        action: Some(action.into()),
        ..Default::default()
    };
    SubmitRequest {
        command: Some(command),
        ..Default::default()
    }
}

#[tokio::test]
async fn only_the_server_gives_its_commands() {
    let game = Game::duel().await;
    let waits = vec![Awaited {
        prompt: 0,
        character: 1,
    }];
    let remind = Remind {
        waits: waits.clone(),
        seconds_left: 1,
    };
    for request in [
        submission(remind),
        submission(EnforceDeadline { waits }),
        submission(PauseDeadlines {}),
    ] {
        for caller in [ADMIN, &game.ann] {
            let refused = game.campaign().await.submit(caller, request.clone()).await;
            assert_eq!(refused.unwrap_err().reason, Reason::NotAllowed);
        }
    }
}

#[tokio::test]
async fn a_prompt_says_its_cause_its_times_and_its_seats() {
    let game = Game::attacked().await;
    let campaign = game.campaign().await;
    seat_with(
        &game.library,
        &campaign,
        "Gil",
        SeatRole::Referee,
        SeatTies::default(),
    )
    .await;
    let watcher = seat_for(&game.library, &campaign, "Wes", &[]).await;
    let prompt = campaign
        .table(&watcher, None)
        .await
        .unwrap()
        .prompts
        .remove(0);
    let cause = prompt.cause.unwrap();
    assert_eq!(
        (cause.revision, &*cause.author, &*cause.character_name),
        (game.seen, "admin", "Foe")
    );
    let seconds = [prompt.open_time, prompt.due_time].map(|time| time.unwrap().seconds as u64);
    assert_eq!(seconds, [HOUR, 25 * HOUR]);
    let seats = Vec::from_iter(prompt.answerers.iter().map(|it| (&*it.name, it.referee)));
    assert_eq!(seats, [("Ann", false), ("Gil", true)]);

    assert_eq!(game.inbox(&watcher).await, []);
    assert_eq!(game.inbox(ADMIN).await, []);
    assert_eq!(
        game.inbox(&game.ann).await[0]
            .prompt
            .as_ref()
            .unwrap()
            .options[0]
            .name,
        "fighting"
    );
}

#[tokio::test]
async fn a_hidden_character_is_not_given_away() {
    let lines = [
        "add Hero --side heroes",
        "add Lurker --side villains --hidden",
        "setting deadline 24h",
        "fight start",
    ];
    let mut game = Game::of("forgotten-futures", &lines).await;
    game.at(18).await;
    game.at(24).await;
    let [referee, player] = [
        game.commits(ADMIN, 0).await,
        game.commits(&game.ann, 0).await,
    ]
    .map(|all| format!("{all:?}"));
    assert_has(
        &referee,
        &["6h left for Lurker's turn", "Time is up for Lurker's turn"],
    );
    assert_has(
        &player,
        &["6h left for Hero's turn", "Time is up for Hero's turn"],
    );
    assert_lacks(&player, &["Lurker", "character: 2"]);
}
