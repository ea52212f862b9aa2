//! Random play with a marker in every secret, and a search for it in all that each seat can obtain.

use std::time::Duration;

use base64::prelude::*;
use longbox_campaign::{Caller, Campaign};
use longbox_proto::map::v1::{Point, Wall, WallKind};
use longbox_proto::v1::subscribe_response::Item;
use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::*;
use longbox_rules::Refusal;
use proptest::prelude::*;
use proptest::sample::Index;
use prost::Message;
use tokio_stream::StreamExt;

use crate::harness::*;

/// In the name or the text of every kind of secret.
const MARKER: &str = "xyzzy";
/// The same for the secrets of the Docks, which their own referee may see.
const DOCKS_MARKER: &str = "plugh";
/// A villain's figure, which players may not see.
const VILLAIN_HTK: &str = "htk 977";

#[derive(Clone, Copy, Debug)]
enum By {
    Referee,
    /// Another player, whose secrets are hidden from Ann too.
    Bob,
    Ann,
    /// The referee of the Docks, from whom every other secret is hidden.
    Sam,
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

/// The same, for private scenes, the bench, whispers, hidden things and mending.
const BACKSTAGE: &[(By, &str)] = &[
    (By::Referee, "scene new Attic-xyzzy --private"),
    (By::Referee, "scene close Attic"),
    (
        By::Referee,
        "add Xyzzy --template thug --count 2 --scene Lair",
    ),
    (By::Referee, "add Xyzzy --template thug --count 1 --benched"),
    (By::Referee, "object add xyzzy --like door --scene Lair"),
    (By::Referee, "effect start xyzzy --scene Lair"),
    (By::Referee, "roll d6 xyzzy --scene Lair"),
    (By::Referee, "fight start --scene Lair"),
    (
        By::Referee,
        "attack Boss-xyzzy Ironclad --with fist --force",
    ),
    (By::Referee, "damage Aunt-xyzzy --htc 2"),
    (By::Referee, "send Aunt-xyzzy --to Lair"),
    (By::Referee, "send Ironclad --to Lair"),
    (By::Referee, "send Stalker --to Lair"),
    (By::Referee, "send Thug2 --to Lair"),
    (By::Referee, "send Thug2 --to Docks"),
    (By::Referee, "enter Stalker"),
    (By::Referee, "enter Ironclad"),
    (By::Referee, "enter Aunt-xyzzy --hidden"),
    (By::Referee, "bench Boss-xyzzy"),
    (By::Referee, "hide Thug1"),
    (By::Referee, "seat Bob --referee-of Lair"),
    (By::Referee, "undo --scene Lair"),
    (By::Referee, "redo --scene Lair"),
    (By::Referee, "amend --force --scene Lair"),
    (By::Referee, "redo"),
    (By::Referee, "amend --force"),
    (By::Referee, "whisper Bob the word is xyzzy"),
    (By::Referee, "whisper Ann psst --scene Lair"),
    (By::Referee, "say all hail xyzzy --scene Lair"),
    (By::Referee, "damage Lurker-xyzzy --htc 1 --say xyzzy"),
    (By::Referee, "object add xyzzy --like door --hidden"),
    (
        By::Referee,
        "effect start xyzzy --modifier strike:-1 --hidden",
    ),
    (
        By::Referee,
        "effect start xyzzy --on Stalker --modifier strike:-2 --rounds 2 --hidden",
    ),
    (By::Referee, "copy Aunt-xyzzy Twin-xyzzy"),
    (By::Referee, "rename Boss-xyzzy Chief-xyzzy"),
    (By::Referee, "bystander Lurker-xyzzy"),
    (By::Sam, "object add plugh --like door --hidden"),
    (By::Sam, "copy Aunt Plugh"),
    (By::Bob, "whisper referee I am xyzzy"),
    (By::Sam, "whisper Bob the cargo is plugh"),
    (By::Ann, "roll d6"),
    (By::Ann, "scene use L"),
    (By::Sam, "add Plugh --template thug --hidden --count 1"),
    (By::Sam, "note the cargo is plugh"),
    (By::Sam, "roll d6 plugh --blind"),
    (By::Sam, "damage Thug2 --htc 1"),
    (By::Sam, "bench Plugh"),
    (By::Sam, "enter Aunt"),
    (By::Sam, "send Thug2 --to L"),
    (By::Sam, "undo 2"),
    (By::Sam, "redo"),
    (By::Sam, "amend --force"),
];

/// A private scene and a benched character that nobody has met, and the Docks with a secret of their own.
const STAGING: [&str; 5] = [
    "scene new Lair-xyzzy --private",
    "add Boss-xyzzy --side villains --template thug --scene Lair",
    "add Aunt-xyzzy --side heroes --template thug --benched",
    "scene new Docks",
    "add Stowaway-plugh --template thug --hidden --scene Docks",
];

/// A map, with a secret door and someone hidden. Nobody can run or be pushed as far as to find him.
const MAP: [&str; 4] = [
    "map new 900x200",
    "wall 12,8 12,10 --kind secret-door --name hatch-xyzzy",
    "place Lurker-xyzzy 823.47,187.31",
    "place Stalker 11,9",
];

/// Play on that map.
const ON_THE_MAP: &[(By, &str)] = &[
    (By::Referee, "place Lurker-xyzzy 823.47,187.31"),
    (By::Referee, "place Spy-xyzzy 823.47,187.31"),
    (By::Referee, "move Lurker-xyzzy --to 820,185 --force"),
    (By::Referee, "door lock hatch-xyzzy"),
    (By::Referee, "place Stalker 11,9"),
    (By::Ann, "move Stalker --to 13,9"),
    (By::Ann, "move Stalker --toward Lurker"),
    (By::Ann, "door open 12,9"),
];

/// The map's secrets, each in words and as a message holds it.
fn map_secrets() -> [Vec<u8>; 4] {
    let point = |x, y, height| Point { x, y, height };
    let door = Wall {
        kind: WallKind::SecretDoor.into(),
        from: Some(point(1200, 800, Some(0))),
        ..Wall::default()
    };
    [
        b"823.47".to_vec(),
        point(82_347, 18_731, None).encode_to_vec(),
        b"secret door".to_vec(),
        door.encode_to_vec(),
    ]
}

/// Pictures that only the head referee may see: where each goes, and its scene.
fn secret_pictures() -> [(Vec<u8>, Purpose, &'static str); 3] {
    let of = |name: &str| {
        Purpose::Portrait(ReplacePortrait {
            character: name.to_owned(),
        })
    };
    let map = Purpose::ImportMap(ImportMap {
        scale: Some(import_map::Scale::Width(3000)),
        ..ImportMap::default()
    });
    [
        (png(1), of("Lurker-xyzzy"), ""),
        (png(2), of("Aunt-xyzzy"), ""),
        (png(3), map, "Lair"),
    ]
}

async fn upload(campaign: &Campaign, (data, purpose, scene): (Vec<u8>, Purpose, &str)) {
    let request = UploadRequest {
        scene: scene.to_owned(),
        size: data.len() as u64,
        data,
        purpose: Some(purpose),
        ..UploadRequest::default()
    };
    let rest = tokio_stream::empty::<Result<_, ()>>();
    let sent = campaign.upload(&Caller::Admin, request, rest, Duration::from_secs(60));
    sent.await.unwrap();
}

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
    "notes --all",
    "scenes",
    "characters",
    "status --scene bench",
    "status --scene main",
    "status --scene Docks",
    "status --scene L",
    "status --scene @2",
    "sheet Boss",
    "sheet Aunt",
    "sheet @7",
    "get Aunt scene",
    "get Ironclad scene",
    "get Stalker scene",
    "why Thug2 htc",
    "attack Stalker Ironclad",
    "odds attack Thug2 Stalker",
    "scene use Nowhere",
    "map",
    "map --scene main",
    "map --as admin",
    "walls",
    "distance Stalker Lurker",
    "distance 11,9 13,9",
    "get Lurker position",
    "why @6 position",
    "door open 1",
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
        for line in ["status --scene ", "sheet ", "enter "] {
            self.add(campaign.complete(caller, line.to_owned(), "").await);
        }
        for revision in 1..=head {
            self.add(run_as(campaign, caller, &format!("status --at {revision}")).await);
        }
        for revision in (1..=head).step_by(16) {
            self.add(run_as(campaign, caller, &format!("map --at {revision}")).await);
        }
        for (file, ..) in secret_pictures() {
            for revision in (1..=head).rev().step_by(32) {
                let moment = Some(viewpoint::Moment::Revision(revision));
                let then = Some(Viewpoint {
                    moment,
                    ..Viewpoint::default()
                });
                let found = campaign.picture(caller, hash_of(&file), then).await;
                self.add(found.map(|(picture, _)| picture));
            }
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
            self.add(Ok(SubscribeResponse {
                item,
                ..SubscribeResponse::default()
            }));
        }
        for progress in campaign.audit(caller, 0).unwrap().collect::<Vec<_>>().await {
            assert_eq!(progress.as_ref().unwrap().failure, None);
            self.add(progress);
        }
        let whole = ExportCampaignRequest {
            pictures: true,
            ..Default::default()
        };
        let pieces: Vec<_> = campaign
            .export(caller, whole)
            .await
            .unwrap()
            .collect()
            .await;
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
                    .decode(line.unwrap()["record"].as_str().unwrap_or_default())
                    .unwrap(),
            );
        }
        self.0.extend(archive);
    }

    /// What stands around a secret, if it is there.
    fn finds(&self, secret: impl AsRef<[u8]>) -> Option<String> {
        let (all, secret) = (
            self.0.to_ascii_lowercase(),
            secret.as_ref().to_ascii_lowercase(),
        );
        let at = all
            .windows(secret.len())
            .position(|bytes| bytes == secret)?;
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
    ]
    .into_iter()
    .chain(STAGING)
    .chain(MAP)
    {
        run(&campaign, line).await;
    }
    for picture in secret_pictures() {
        upload(&campaign, picture).await;
    }
    let player =
        async |name, ties| seat_with(&library, &campaign, name, SeatRole::Player, ties).await;
    let docks = SeatTies {
        refereed_scenes: vec!["Docks".to_owned()],
        ..SeatTies::default()
    };
    let (bob, sam) = (
        player("Bob", SeatTies::default()).await,
        player("Sam", docks).await,
    );
    let ann = seat_for(&library, &campaign, "Ann", &["Stalker"]).await;
    let fan = seat_for(&library, &campaign, "Fan", &[]).await;
    // So that no undo reaches back to the cast.
    for scene in ["Lair", "Docks", "main"] {
        for _ in 0..12 {
            run(&campaign, &format!("roll d6 --scene {scene}")).await;
        }
    }

    let (mut haul, mut sams_haul) = (Haul::default(), Haul::default());
    let lines = [PLAY, BACKSTAGE, ON_THE_MAP].concat();
    for step in steps {
        match *step.get(&lines) {
            (By::Sam, line) => sams_haul.add(run_as(&campaign, &sam, line).await),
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
    assert_eq!(haul.finds(DOCKS_MARKER), None);
    sams_haul.add_everything(&campaign, &sam).await;
    assert_eq!(sams_haul.finds(MARKER), None);
    assert_eq!(sams_haul.finds(VILLAIN_HTK), None);
    assert!(sams_haul.finds(DOCKS_MARKER).is_some());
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
    let hashes = secret_pictures().map(|(file, ..)| hash_of(&file).into_bytes());
    for secret in map_secrets().into_iter().chain(hashes) {
        assert_eq!(
            [haul.finds(&secret), sams_haul.finds(&secret)],
            [None, None]
        );
        assert!(referees.finds(&secret).is_some());
    }
}

proptest! {
    // Each case plays a whole evening, so shrinking one would take minutes.
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(12) })]

    /// The "secret leaks by a side door" fault.
    #[test]
    fn no_byte_that_a_player_or_spectator_can_obtain_holds_a_secret(
        seed: u64,
        steps in prop::collection::vec(any::<Index>(), 70..110),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(nothing_leaks(seed, steps));
    }
}
