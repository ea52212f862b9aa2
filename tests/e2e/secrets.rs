//! Secrets stay secret, until they are revealed.

use base64::prelude::*;
use longbox_campaign::{Caller, Campaign};
use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::*;
use longbox_rules::Refusal;
use proptest::prelude::*;
use proptest::sample::Index;
use prost::Message;
use tokio_stream::StreamExt;

use crate::harness::*;

/// In the name or the text of every kind of secret.
const MARKER: &str = "xyzzy";
/// A villain's figure, which players may not see.
const VILLAIN_HTK: &str = "htk 977";

#[derive(Clone, Copy, Debug)]
enum By {
    Referee,
    /// Another player, whose secrets are hidden from Ann too.
    Bob,
    Ann,
}

/// Any of these may be refused at the moment that it is tried.
const PLAY: &[(By, &str)] = &[
    (
        By::Referee,
        "add Xyzzy --side villains --template thug --hidden --count 1",
    ),
    (
        By::Referee,
        "add Spy-xyzzy --side heroes --template thug --hidden",
    ),
    (
        By::Referee,
        "add Mole --side villains --hidden --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 30 --htk 30 --power energy-immunity:1:type=xyzzy",
    ),
    (By::Referee, "note the butler is xyzzy"),
    (By::Referee, "roll d6 xyzzy --secret"),
    (By::Referee, "roll 2d6 [xyzzy] --blind"),
    (By::Referee, "damage Lurker-xyzzy --htc 3"),
    (By::Referee, "set Lurker-xyzzy name Lurker-xyzzy"),
    (By::Referee, "set Lurker-xyzzy htc 11"),
    (By::Referee, "orders Lurker-xyzzy take"),
    (
        By::Referee,
        "attack Stalker Lurker-xyzzy --with fist --force",
    ),
    (By::Referee, "attack Lurker-xyzzy Nobody"),
    (By::Referee, "move Lurker-xyzzy"),
    (By::Referee, "pass Lurker-xyzzy"),
    (By::Referee, "remove Xyzzy1"),
    (By::Referee, "seat Bob --plays Lurker-xyzzy"),
    (By::Referee, "damage Ironclad --htc 1"),
    (By::Referee, "attack Ironclad Stalker --with fist --force"),
    (By::Referee, "fight start"),
    (By::Referee, "next"),
    (By::Referee, "next --force"),
    (By::Referee, "fight end"),
    (By::Referee, "undo"),
    (By::Referee, "undo 2 --action"),
    (By::Referee, "dice reveal"),
    (By::Bob, "note I am xyzzy --secret"),
    (By::Bob, "roll d20 xyzzy --secret"),
    (By::Ann, "attack Stalker Ironclad --with fist"),
    (By::Ann, "attack Stalker Thug1 --with fist"),
    (By::Ann, "attack Stalker Lurker"),
    (By::Ann, "take Stalker"),
    (By::Ann, "next"),
];

/// Questions that probe for a hidden character without holding the marker themselves.
const PROBES: &[&str] = &[
    "status",
    "options",
    "options Stalker",
    "options Lurker",
    "sheet Stalker",
    "sheet Ironclad",
    "sheet Lurker",
    "sheet Spy",
    "sheet @5",
    "sheet @6",
    "sheet x",
    "get order",
    "get turn",
    "get Ironclad htk",
    "get Ironclad nothing",
    "why Stalker htc",
    "why Ironclad conditions",
    "why Ironclad htk",
    "why @5 name",
    "seats",
    "bookmarks",
    "settings",
    "help",
    "status --as admin",
    "attack Stalker L",
    "dodge",
    "orders Nobody take",
];

/// Every byte that a seat has been able to obtain.
#[derive(Default)]
struct Haul(Vec<u8>);

impl Haul {
    fn add<M: Message>(&mut self, reply: Result<M, Refusal>) {
        match reply {
            Ok(message) => self.0.extend(message.encode_to_vec()),
            Err(refusal) => self.0.extend(format!("{refusal:?}").bytes()),
        }
    }

    async fn add_everything(&mut self, campaign: &Campaign, caller: &Caller) {
        let head = campaign.summary(caller).unwrap().revision;
        self.add(campaign.summary(caller));
        for probe in PROBES {
            self.add(run_as(campaign, caller, probe).await);
        }
        for revision in 1..=head {
            self.add(run_as(campaign, caller, &format!("status --at {revision}")).await);
        }
        self.add(
            campaign
                .commits(
                    caller,
                    ListCommitsRequest {
                        page_size: 1000,
                        ..Default::default()
                    },
                )
                .await,
        );
        let by_name = Some(CommitFilter {
            characters: vec!["Lurker".into()],
            ..Default::default()
        });
        self.add(
            campaign
                .commits(
                    caller,
                    ListCommitsRequest {
                        filter: by_name,
                        ..Default::default()
                    },
                )
                .await,
        );

        let from_the_start = SubscribeRequest {
            after_revision: Some(0),
            ..Default::default()
        };
        let feed = campaign.subscribe(caller, from_the_start).await.unwrap();
        for item in feed.take(head as usize).collect::<Vec<_>>().await {
            // What is sent is the bytes that this seat's audience shares.
            let Ok(longbox_campaign::Update::Commit(seen)) = item else {
                panic!("{item:?}")
            };
            let commit = prost::Message::decode(seen.encoded()).unwrap();
            let item = Some(Item::Commit(commit));
            self.add(Ok(SubscribeResponse { item }));
        }
        for progress in campaign.audit(caller, 0).unwrap().collect::<Vec<_>>().await {
            assert_eq!(progress.as_ref().unwrap().failure, None);
            self.add(progress);
        }
        let pieces: Vec<_> = campaign.export(caller, None).await.unwrap().collect().await;
        let archive: Vec<u8> = pieces
            .into_iter()
            .flat_map(|piece| piece.unwrap().data)
            .collect();
        assert_eq!(
            longbox_ledger::audit::audit(&mut std::io::Cursor::new(&archive), None, drop)
                .unwrap()
                .failure,
            None
        );
        for line in serde_json::Deserializer::from_slice(&archive)
            .into_iter::<serde_json::Value>()
            .skip(1)
        {
            self.0.extend(
                BASE64_STANDARD
                    .decode(line.unwrap()["record"].as_str().unwrap())
                    .unwrap(),
            );
        }
        self.0.extend(archive);
    }

    /// What stands around a secret, if it is there.
    fn finds(&self, secret: &str) -> Option<String> {
        let all = self.0.to_ascii_lowercase();
        let at = all
            .windows(secret.len())
            .position(|bytes| bytes == secret.as_bytes())?;
        Some(
            String::from_utf8_lossy(&all[at.saturating_sub(200)..all.len().min(at + 100)])
                .into_owned(),
        )
    }
}

async fn nothing_leaks(seed: u64, steps: Vec<Index>) {
    let shelf = Shelf::new(seed);
    let library = shelf.library(8);
    let campaign = create(&library, "test").await;
    let villain = CAST[1].replace("htk 52", VILLAIN_HTK);
    for line in [
        CAST[0],
        &villain,
        CAST[2],
        "add Lurker-xyzzy --side villains --template thug --hidden",
    ] {
        run(&campaign, line).await;
    }
    let seat = async |name: &str, role: SeatRole, characters: &[&str]| {
        let ties = Some(SeatTies {
            characters: characters.iter().map(|&name| name.into()).collect(),
            ..Default::default()
        });
        let request = CreateSeatRequest {
            name: name.into(),
            role: role.into(),
            ties,
            ..Default::default()
        };
        library
            .admit(
                &campaign
                    .invite(&Caller::Admin, request)
                    .await
                    .unwrap()
                    .token,
                None,
                [127, 0, 0, 1].into(),
            )
            .await
            .unwrap()
    };
    let (ann, bob) = (
        seat("Ann", SeatRole::Player, &["Stalker"]).await,
        seat("Bob", SeatRole::Player, &[]).await,
    );
    let fan = seat("Fan", SeatRole::Spectator, &[]).await;
    // So that no undo reaches back to the cast.
    for _ in 0..12 {
        run(&campaign, "roll d6").await;
    }

    let mut haul = Haul::default();
    for step in steps {
        match *step.get(PLAY) {
            (By::Referee, line) => drop(run_as(&campaign, &Caller::Admin, line).await),
            (By::Bob, line) => drop(run_as(&campaign, &bob, line).await),
            (By::Ann, line) => haul.add(run_as(&campaign, &ann, line).await),
        }
        haul.add(run_as(&campaign, &ann, "options Stalker").await);
    }
    haul.add_everything(&campaign, &ann).await;
    haul.add_everything(&campaign, &fan).await;
    assert_eq!(haul.finds(MARKER), None);
    assert_eq!(haul.finds(VILLAIN_HTK), None);
    let by_text = Some(CommitFilter {
        text: MARKER.into(),
        ..Default::default()
    });
    let found = campaign
        .commits(
            &ann,
            ListCommitsRequest {
                filter: by_text,
                ..Default::default()
            },
        )
        .await;
    assert_eq!(found.unwrap().commits, []);

    // The same search finds them when they are there to be found.
    let mut referees = Haul::default();
    referees.add_everything(&campaign, &Caller::Admin).await;
    assert!(referees.finds(MARKER).is_some() && referees.finds(VILLAIN_HTK).is_some());
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The "secret leaks by a side door" fault.
    #[test]
    fn no_byte_that_a_player_or_spectator_can_obtain_holds_a_secret(
        seed: u64,
        steps in prop::collection::vec(any::<Index>(), 40..70),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(nothing_leaks(seed, steps));
    }
}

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
            .contains(MARKER)
    );
}
