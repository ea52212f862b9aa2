//! A seat that referees some scenes, and is a player in the rest.

use longbox_proto::v1::{ListSeatsRequest, SeatRole};

use crate::harness::*;

/// Sam referees the private Docks, which hold the thugs and a hidden Lurker. Stalker and Ironclad are
/// in `main`. The Volcano, Dread and Auntie are not for Sam to know of.
fn docks() -> (Server, String) {
    let server = Server::with_cast();
    let script = "scene new Docks --private\nsend Thug --to Docks
        add Lurker --template thug --hidden --scene Docks
        scene new Volcano --private\nadd Dread --template thug --scene Volcano
        add Auntie --template thug --benched";
    server.script(script).ok();
    let sam = server.invite(&["Sam", "--referee-of", "Docks"]);
    (server, sam)
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[tokio::test]
async fn they_run_their_scene_in_every_game() {
    for (game, sheet) in [
        ("golden-heroes", "--template thug"),
        ("forgotten-futures", "--body 4"),
        ("faserip", "--ranks gd,ty,gd,gd,ty,ty,ty"),
    ] {
        let server = Server::with_game(game);
        server.script("scene new Docks --private").ok();
        let token = server.invite(&["Sam", "--referee-of", "Docks"]);
        let sam = server.api_as(&token);
        for line in [
            &format!("add Pike --side heroes {sheet}"),
            &format!("add Lurker --side villains {sheet} --hidden"),
            "set Lurker notes waits in the hold",
            "scene open",
            "reveal Lurker",
            "fight start",
            "next --force",
            "undo",
            "redo",
            "fight end --force",
            "roll 2d6 --blind --dice 3,4",
        ] {
            sam.run(line).await;
        }
        assert_has(&text(&sam.run("amend roll 2d6+1 --blind").await), &["= 8"]);
        assert_eq!(sam.get("Lurker notes").await, "waits in the hold");
        for line in ["hide Lurker", "bench Pike", "undo", "scene close Docks"] {
            sam.run(line).await;
        }
        assert_eq!(server.api().get("Pike scene").await, "bench");
        assert_eq!(sam.refusal("fight start").await, "NOT_ALLOWED");
        for auditor in [ADMIN, &token] {
            let report = server.longbox_as(auditor, &["audit"]).ok();
            assert!(!report.contains("Notes"), "{report}");
        }
    }
}

#[tokio::test]
async fn they_have_no_say_elsewhere_or_over_the_campaign() {
    let (server, token) = docks();
    let script = "scene new Park\nadd Warden --template thug --scene Park\ndamage Ironclad --htc 1";
    server.script(script).ok();
    let (sam, before) = (server.api_as(&token), server.api().get("revision").await);
    for line in [
        "damage Ironclad --htc 1",
        "fight start --scene Park",
        "roll d6 --force --scene main",
        "add Spy --template thug --benched",
        "setting open-table on",
        "scene new Attic",
        "scene close Park",
        "hide Warden",
        "bench Ironclad",
        "send Ironclad --to Docks",
        "send Thug1 --to main",
        "reveal Ironclad",
        "seat Sam --plays Ironclad",
        "revoke Sam",
        "bookmark here",
        "dice reveal",
        "review",
        "options Ironclad",
        "status --as admin",
        "simulate",
        "undo --scene main",
        "redo --scene Park",
        &format!("amend --at {before} --htc 9"),
        "amend --htc 9 --scene main",
    ] {
        assert_eq!(sam.refusal(line).await, "NOT_ALLOWED", "{line}");
    }
    for (line, reason) in [
        // The second is the campaign referee's `send`, on which `main` has since built.
        ("undo 2", "COMMIT_IN_THE_WAY"),
        ("enter Auntie", "UNKNOWN_CHARACTER"),
        ("sheet Dread", "UNKNOWN_CHARACTER"),
        ("send Thug1 --to Volcano", "UNKNOWN_SCENE"),
        ("get Ironclad htc", "UNKNOWN_CHOICE"),
        ("reveal 10", "NOTHING_TO_REVEAL"),
    ] {
        assert_eq!(sam.refusal(line).await, reason, "{line}");
    }
    let refused = server.longbox_as(&token, &["invite", "Eve"]).fails(1);
    assert_has(&refused, &["Only a referee of the whole campaign"]);
    assert_eq!(server.api().get("revision").await, before);
}

#[test]
fn they_see_their_scenes_secrets_and_no_others() {
    let (server, sam) = docks();
    let script =
        "note the tide turns --scene Docks\nnote the butler did it\nsend Thug2 --to Volcano";
    server.script(script).ok();
    let lines = [
        "status",
        "scenes",
        "characters",
        "sheet Lurker",
        "log --verbose",
        "export",
    ];
    let all = lines.map(|line| server.longbox_as(&sam, &words(line)).ok());
    assert_has(&all[0], &["Docks", "Thug1", "Lurker"]);
    assert_has(&all[4], &["Lurker is added, hidden", "the tide turns"]);
    for secret in ["Volcano", "Dread", "Auntie", "butler"] {
        assert!(!all.concat().contains(secret), "{secret} in {all:#?}");
    }
    // What they would post, or put on a stream.
    let public = server.longbox_as(&sam, &words("log --as spectator")).ok();
    assert!(!public.contains("Docks") && !public.contains("tide"));

    let refused = server.longbox_as(&sam, &["undo", "2"]).fails(1);
    assert_has(&refused, &["reaches outside your scenes"]);

    server.script("seat Sam --none").ok();
    assert!(!server.longbox_as(&sam, &["log"]).ok().contains("Lurker"));
}

#[tokio::test]
async fn the_seat_is_a_players_to_whoever_knows_no_better() {
    let (server, token) = docks();
    let script = "seat Sam --plays Stalker --referee-of Docks
        refuse --reason BAD_VALUE seat Sam --referee-of main
        refuse --reason BAD_VALUE seat Sam --referee-of bench
        invite Fan --spectator\nrefuse --reason BAD_USAGE seat Fan --referee-of Docks";
    server.script(script).ok();
    let ann = server.invite(&["Ann"]);
    for (asker, scenes, description) in [
        (&token, &[2][..], "player of Stalker; referee of Docks"),
        (&ann, &[], "player of Stalker"),
    ] {
        let mut campaigns = server.api_as(asker).campaigns();
        let listed = campaigns.list_seats(ListSeatsRequest::default()).await;
        let listing = listed.unwrap().into_inner().seats.remove(0);
        let seat = listing.seat.unwrap();
        assert_eq!(
            (seat.role(), &seat.refereed_scenes[..]),
            (SeatRole::Player, scenes)
        );
        assert_eq!(listing.description, description);
    }
    let sam = server.api_as(&token);
    sam.run("orders Stalker take").await;
    assert_eq!(sam.refusal("damage Stalker --htc 1").await, "NOT_ALLOWED");
}

#[tokio::test]
async fn a_correction_stays_in_its_scene_whoever_makes_it() {
    let (server, token) = docks();
    let (sam, head) = (server.api_as(&token), server.api());
    let rolled = sam.run("roll 2d6").await.revision;
    let amended = head.run(&format!("amend --at {rolled} roll 2d6+1")).await;
    let roll = amended.events.iter().find(|event| event.kind == "rolled");
    assert_eq!(roll.unwrap().scene_id, 2);

    // Their redo would now give the campaign referee's command in the Volcano.
    head.run("damage Thug1 --htc 4").await;
    sam.run("undo").await;
    head.run("send Thug1 --to Volcano").await;
    assert_eq!(sam.refusal("redo").await, "CANNOT_DECIDE_AGAIN");
    assert_eq!(head.get("Thug1 htc").await, "20");
}

#[tokio::test]
async fn a_scene_that_is_made_again_keeps_its_referee_and_stays_current() {
    let server = Server::with_campaign();
    server
        .script("scene new Dcoks --private\nscene use Dcoks")
        .ok();
    let sam = server.api_as(&server.invite(&["Sam", "--referee-of", "Dcoks"]));
    let script = "amend scene new Docks --private\nadd Dread --template thug
        expect Dread scene Docks\nundo 2\nredo\nadd Minion --template thug
        expect Minion scene Docks\naudit";
    server.script(script).ok();
    assert_eq!(sam.get("Dread htc").await, "20");
}

/// Stalker has the turn at the Docks, where Sam is asked about Ann's claim.
async fn claim_at_the_docks() -> (Server, Api, Api) {
    let (server, sam) = docks();
    let script = "remove Lurker\nscene open Docks\nsend Stalker --to Docks
        setting player-claims ask\nfight start --dice 8,3 --scene Docks";
    server.script(script).ok();
    let ann = server.api_as(&server.invite(&["Ann", "--plays", "Stalker"]));
    ann.run("attack Stalker Thug1 --behind").await;
    let sam = server.api_as(&sam);
    (server, sam, ann)
}

#[tokio::test]
async fn a_claim_waits_in_its_scene_whatever_happens_in_others() {
    let (mut server, ..) = claim_at_the_docks().await;
    let script = "damage Ironclad --htc 1\nsetting open-table on\nundo 2
        refuse --reason NO_SUCH_PROMPT accept";
    server.script(script).ok();
    server.restart();
    let shows = |line| {
        server
            .longbox(&words(line))
            .ok()
            .contains("claim is waiting")
    };
    assert_eq!(
        ["status", "status --scene Docks", "scenes"].map(shows),
        [false, true, true]
    );
    assert_has(&server.script("accept Stalker\naudit").ok(), &["accepted"]);
}

#[tokio::test]
async fn a_claim_is_settled_by_its_scenes_referee_or_lapses_with_its_character() {
    let (server, sam, ann) = claim_at_the_docks().await;
    // "Iron" starts the reason, though it also starts the name of someone in `main`.
    assert_has(&text(&sam.run("deny Iron bars").await), &["Iron bars"]);

    ann.run("attack Stalker Thug1 --behind").await;
    ann.run("scene use main").await;
    assert_has(&text(&ann.run("withdraw").await), &["withdraws"]);

    ann.run("attack Stalker Thug1 --behind").await;
    let sent = server.api().run("send Stalker --to main").await;
    assert_has(&text(&sent), &["lapses, since they have left"]);
    server.api().run("undo").await;
    server.script("revoke Ann").ok();
    assert_eq!(sam.refusal("accept").await, "NO_SUCH_PROMPT");
}
