//! Invitations, and what each seat may do.

use std::fs;
use std::path::Path;

use tonic::Code;

use crate::harness::*;

#[test]
fn joining_saves_what_the_invitation_holds_and_leaving_forgets_it() {
    let server = Server::with_cast();
    let invited = server
        .longbox(&["invite", "Ann", "--plays", "stalker"])
        .ok();
    let invitation = invited
        .lines()
        .find_map(|line| line.trim().strip_prefix("longbox join "))
        .unwrap();

    let at_home = |words: &[&str]| {
        let mut longbox = server.command(words);
        Ran::from(
            longbox
                .env_remove("LONGBOX_TOKEN")
                .env("LONGBOX_CONFIG_DIR", "ann"),
            b"",
        )
    };
    at_home(&["join", &invitation.replacen('@', "0@", 1)]).fails(1);
    assert!(
        at_home(&["join", invitation])
            .ok()
            .starts_with("Joined test as Ann, player of Stalker.")
    );
    let saved = fs::read_to_string(server.home.path().join("ann/settings.toml")).unwrap();
    assert!(
        saved.contains(&format!("server = \"{}\"", server.url)),
        "{saved}"
    );
    assert!(at_home(&["roll", "d6"]).ok().contains("Ann rolls"));
    assert!(at_home(&["seats"]).ok().contains("player of Stalker (you)"));
    at_home(&["leave"]).ok();
    assert!(at_home(&["status"]).fails(1).contains("no token"));
}

fn holds(folder: &Path, needle: &str) -> bool {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .any(|path| {
            let in_file = || {
                fs::read(&path)
                    .unwrap()
                    .windows(needle.len())
                    .any(|bytes| bytes == needle.as_bytes())
            };
            if path.is_dir() {
                holds(&path, needle)
            } else {
                in_file()
            }
        })
}

#[tokio::test]
async fn a_token_outlasts_a_restart_and_is_never_stored_or_logged() {
    let mut server = Server::with_campaign();
    let token = server.invite(&["Annabel Lee"]);
    server.restart();
    server.api_as(&token).run("roll d6").await;
    server.kill();
    assert!(holds(server.home.path(), "Annabel Lee"));
    assert!(!holds(server.home.path(), &token[20..]));
}

#[tokio::test]
async fn revoking_or_renewing_ends_a_tokens_streams() {
    let server = Server::with_campaign();
    for (name, ending) in [
        ("Ann", &["revoke", "Ann"][..]),
        ("Bob", &["invite", "Bob", "--renew"]),
    ] {
        let api = server.api_as(&server.invite(&[name]));
        let mut feed = api.subscribe(0).await;
        feed.through(2).await;
        server.longbox(ending).ok();
        let end = feed.end().await;
        assert_eq!(
            (end.code(), reason(&end).as_str()),
            (Code::Unauthenticated, "BAD_TOKEN")
        );
        assert_eq!(api.refusal("status").await, "BAD_TOKEN");
    }
}

#[tokio::test]
async fn a_retried_invitation_gives_the_same_seat_a_new_token() {
    let server = Server::with_campaign();
    let [lost, second] = [(); 2].map(|()| server.invite(&["Ann", "--request-id", "ann"]));
    assert_eq!(server.api_as(&lost).refusal("status").await, "BAD_TOKEN");
    assert_eq!(server.api_as(&second).run("roll d6").await.seat, 1);
    assert_eq!(server.longbox(&["seats"]).ok().lines().count(), 1);
    assert!(
        server
            .longbox(&["invite", "ann"])
            .fails(1)
            .contains("--renew")
    );
}

#[tokio::test]
async fn request_ids_belong_to_a_seat() {
    let server = Server::with_campaign();
    for name in ["Ann", "Bob"] {
        let reply = server
            .api_as(&server.invite(&[name]))
            .try_line("roll d6 --secret", "1")
            .await
            .unwrap();
        assert!(!reply.repeated);
    }
}

#[tokio::test]
async fn players_act_only_for_their_own_characters() {
    let server = Server::with_cast();
    let ann = server.api_as(&server.invite(&["Ann", "--plays", "Stalker"]));
    server.api().run("fight start --dice 8,3").await;
    server
        .api()
        .run("attack Stalker Ironclad --with fist --dice 12")
        .await;
    let not_hers = [
        "take Ironclad",
        "attack Ironclad Stalker",
        "orders Ironclad take",
        "options Ironclad",
        "attack Stalker Thug1 --force",
        "roll d20 --dice 20",
        "add Friend --side heroes --template thug",
        "damage Ironclad --htc 9",
        "set Stalker htc 99",
        "remove Thug1",
        "setting open-table on",
        "fight end",
        "undo",
        "reveal 3",
        "dice reveal",
        "bookmark here",
        "seat Ann --plays Ironclad",
        "revoke Ann",
        "sheet Ironclad --as admin",
    ];
    for line in not_hers {
        assert_eq!(ann.refusal(line).await, "NOT_ALLOWED", "{line}");
    }
    assert_eq!(ann.refusal("take").await, "NO_SUCH_PROMPT");
    server.api().run("take Ironclad").await;
    assert_eq!(
        ann.refusal("attack Stalker Ironclad --respond take").await,
        "NOT_ALLOWED"
    );
    ann.run("attack Stalker Thug1").await;
    ann.run("dice cut my own words").await;

    server.api().run("setting player-dice on").await;
    assert_eq!(
        ann.try_line("roll d20 --dice 20", "")
            .await
            .unwrap()
            .outcome,
        "20"
    );
}

#[tokio::test]
async fn what_a_seat_sees_follows_its_present_ties() {
    let server = Server::with_cast();
    let bob = server.api_as(&server.invite(&["Bob"]));
    let blow = server.api().run("damage Stalker --htc 7").await;
    assert_eq!(bob.refusal("get Stalker htc").await, "UNKNOWN_CHOICE");
    assert!(!text(&bob.log().await[5]).contains("43"));

    server.api().run("seat Bob --plays Stalker").await;
    assert_eq!(bob.get("Stalker htc").await, "43");
    assert_eq!(bob.log().await[5].events, blow.events);

    let overlay = server.api_as(&server.invite(&["Overlay", "--spectator", "--side", "Heroes"]));
    assert_eq!(overlay.get("Stalker htc").await, "43");
    assert_eq!(overlay.refusal("get Ironclad htc").await, "UNKNOWN_CHOICE");
    server.api().run("setting open-table on").await;
    assert_eq!(overlay.get("Ironclad htc").await, "55");
}

#[tokio::test]
async fn a_bridge_speaks_as_its_players_and_is_given_no_tokens() {
    let server = Server::with_cast();
    server.invite(&["Zoë", "--plays", "Stalker"]);
    server.invite(&["Ref", "--referee"]);
    let bridge =
        server.api_as(&server.invite(&["Bot", "--bridge", "--for", "zoë", "--for", "Ref"]));

    let mut request = tonic::Request::new(longbox_proto::v1::RunLineRequest {
        line: "!roll d6 --secret".into(),
        ..Default::default()
    });
    request.metadata_mut().insert_bin(
        "longbox-speaker-bin",
        tonic::metadata::MetadataValue::from_bytes("Zoë".as_bytes()),
    );
    let roll = commit_in(bridge.table().run_line(request).await.unwrap().into_inner());
    assert_eq!(
        (roll.author.as_str(), roll.bridge, roll.events.len()),
        ("Zoë", 3, 1)
    );
    assert_eq!(bridge.log().await.pop().unwrap().events, []);

    let renew = longbox_proto::v1::RenewSeatRequest {
        seat: "Ref".into(),
        ..Default::default()
    };
    assert_eq!(
        reason(
            &bridge
                .speaking_for("Ref")
                .campaigns()
                .renew_seat(renew)
                .await
                .unwrap_err()
        ),
        "NOT_ALLOWED"
    );
}
