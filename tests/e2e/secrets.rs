//! Secrets stay secret, until they are revealed.

use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::{Commit, event};

use crate::harness::*;

fn faces(commit: &Commit) -> usize {
    commit
        .events
        .iter()
        .filter(|event| matches!(event.fact, Some(event::Fact::Rolled(_))))
        .count()
}

/// The "audiences confused" fault.
#[tokio::test]
async fn a_secret_roll_is_the_rollers_too_and_a_blind_one_is_not() {
    let server = Server::with_campaign();
    let [ann, bob] = ["Ann", "Bob"].map(|name| server.api_as(&server.invite(&[name])));
    let secret = ann.try_line("roll d1000 --secret", "").await.unwrap();
    assert!(!secret.outcome.is_empty());
    assert_eq!(faces(&commit_in(secret)), 1);
    for _first_try_and_retry in 0..2 {
        let blind = ann.try_line("roll d1000 --blind", "blind").await.unwrap();
        assert_eq!(blind.outcome, "");
        assert_eq!(
            text(&commit_in(blind)),
            "Ann rolls 1d1000 blind, for the referee's eyes"
        );
    }
    for (api, seen) in [(server.api(), [1, 1]), (ann, [1, 0]), (bob, [0, 0])] {
        assert_eq!(
            api.log().await[3..].iter().map(faces).collect::<Vec<_>>(),
            seen
        );
    }
}

/// The "revealing is a chore" fault.
#[tokio::test]
async fn an_ambusher_appears_by_attacking_and_keeps_their_earlier_secrets() {
    let server = Server::with_cast();
    let ann = server.api_as(&server.invite(&["Ann", "--plays", "Stalker"]));
    server
        .script("add Lurker --side villains --template thug --hidden\ndamage Lurker --htc 1")
        .ok();
    assert_eq!(ann.refusal("sheet Lurker").await, "UNKNOWN_CHARACTER");
    let mut feed = ann.subscribe(7).await;

    server
        .api()
        .run("attack Lurker Stalker --with fist --dice 2")
        .await;
    assert!(text(&feed.through(8).await[0]).starts_with("Lurker appears\nLurker punches Stalker"));
    assert_eq!(ann.get("Lurker side").await, "villains");
    assert_eq!(ann.refusal("get Lurker htc").await, "UNKNOWN_CHOICE");
    assert_eq!(
        ann.refusal("get Lurker side --at 7").await,
        "UNKNOWN_CHARACTER"
    );
    assert!(
        ann.log().await[5..7]
            .iter()
            .all(|commit| commit.events.is_empty())
    );
}

#[tokio::test]
async fn a_character_a_roll_or_a_note_can_be_revealed_for_good() {
    let server = Server::with_campaign();
    let token = server.invite(&["Fan", "--spectator"]);
    let (fan, referee) = (server.api_as(&token), server.api());
    let secrets = "add Lurker --side villains --template thug --hidden\nroll d20 --blind --dice 17\nnote the butler did it\ndamage Lurker --htc 2";
    server.script(secrets).ok();
    let mut feed = fan.subscribe(6).await;
    assert_eq!(referee.refusal("reveal 6").await, "NOTHING_TO_REVEAL");
    assert_eq!(referee.refusal("reveal 2").await, "NOTHING_TO_REVEAL");
    assert_eq!(referee.refusal("reveal 99").await, "FUTURE_REVISION");

    server
        .script("reveal 4\nreveal \"#5\"\nreveal lurk\nrefuse --reason NOTHING_TO_REVEAL reveal Lurker\nundo")
        .ok();
    let seen: Vec<String> = feed.through(9).await.iter().map(text).collect();
    assert_eq!(
        seen[0],
        "admin reveals #4\nadmin rolls blind: 1d20 [17] = 17"
    );
    assert!(seen[1].ends_with("the butler did it"));
    assert_eq!(seen[2], "Lurker appears");
    // The undo passed over the reveals and took back the damage.
    assert_eq!(
        (
            fan.get("Lurker name").await,
            referee.get("Lurker htc").await
        ),
        ("Lurker".into(), "20".into())
    );
    assert_eq!(fan.log().await[3].events, []);
    assert!(
        matches!(feed.item().await, Ok(Item::Commit(undo)) if text(&undo) == "admin takes back #6")
    );
    server.longbox_as(&token, &["audit"]).ok();
}

#[tokio::test]
async fn undo_does_not_expose_the_name_that_someone_hid_under() {
    let server = Server::with_campaign();
    let fan = server.api_as(&server.invite(&["Fan", "--spectator"]));
    server
        .script(
            "add Mayor --template thug --hidden\nset Mayor name Stranger\nreveal Stranger\nundo",
        )
        .ok();
    assert_eq!(fan.get("@1 name").await, "Stranger");
}

#[tokio::test]
async fn a_players_own_counters_do_not_show_how_many_dice_a_hidden_roll_took() {
    let server = Server::with_campaign();
    let ann = server.api_as(&server.invite(&["Ann"]));
    let mut firsts = Vec::new();
    for hidden in ["d6", "40d6", "d6"] {
        let Some(event::Fact::Rolled(own)) =
            ann.run("roll d6 --secret").await.events.remove(0).fact
        else {
            panic!("no roll")
        };
        firsts.push(own.draws.unwrap().first_counter);
        server.api().run(&format!("roll {hidden} --blind")).await;
    }
    assert_eq!(firsts[1] - firsts[0], firsts[2] - firsts[1]);
}

#[test]
fn an_export_for_a_seat_holds_what_that_seat_sees_now() {
    let server = Server::with_campaign();
    server.script("invite Sam --referee\nnote xyzzy\nrevoke Sam\ninvite Sam\nrefuse --reason NAME_TAKEN invite Spectator --referee").ok();
    assert!(
        !server
            .longbox(&["export", "--as", "Sam", "--at", "3"])
            .ok()
            .contains("xyzzy")
    );
}
