//! Two campaigns that differ only in secrets, for the secrets that a table alone does not keep: whispers,
//! seats and undo. Each game's own `inference` tests cover the rest.

use longbox_campaign::Caller;
use longbox_proto::v1::{ListCommitsRequest, RunLineRequest, SeatRole, SeatTies};

use crate::harness::*;

/// The referee's lines, as they are given in each of the two.
const SCRIPT: &[[&str; 2]] = &[
    ["whisper Bob the butler did it", "whisper Eve trust nobody"],
    ["note the vicar", "whisper Bob run"],
    ["scene new Lair --private", "scene new Crypt --private"],
    ["seat Eve --referee-of Lair", "seat Eve --none"],
    ["say soon --scene Lair", "whisper Eve hush --scene Crypt"],
    [
        "add Dread --template thug --scene Lair",
        "add Doom --template goon --benched",
    ],
    ["damage Dread --htc 3", "set Doom notes waiting"],
    ["undo --scene Lair", "undo --scene bench"],
    ["redo --scene Lair", "redo --scene bench"],
    ["bench Thug1", "send Thug1 --to Crypt"],
];

/// Each is a question, or is refused.
const PROBES: &[&str] = &[
    "status",
    "scenes",
    "characters",
    "seats",
    "notes --all",
    "options Stalker",
    "status --scene Lair",
    "status --scene @3",
    "status --scene bench",
    "sheet D",
    "sheet @5",
    "sheet Thug1",
    "why Thug1 conditions",
    "whisper Nobody hello",
    "whisper Bob hello --scene Crypt",
    "attack Stalker Dread",
    "enter Doom",
    "send Stalker --to Lair",
    "undo --scene Lair",
    "amend --at 15 --force",
    "reveal 10",
];

/// Each may be accepted, and so is only validated.
const ACCEPTED: &[&str] = &[
    "roll d20 --blind",
    "whisper Bob hello",
    "attack Stalker Ironclad",
    "say hello",
];

/// All that a player, and the referee of another scene, can get after each line.
async fn seen_in(twin: usize) -> Vec<String> {
    let shelf = Shelf::new(1);
    let library = shelf.library(8);
    let campaign = create(&library, "test").await;
    for line in CAST.into_iter().chain(["scene new Docks"]) {
        run(&campaign, line).await;
    }
    let seat =
        async |name, ties| seat_with(&library, &campaign, name, SeatRole::Player, ties).await;
    let docks = SeatTies {
        refereed_scenes: vec!["Docks".to_owned()],
        ..SeatTies::default()
    };
    for name in ["Bob", "Eve"] {
        seat(name, SeatTies::default()).await;
    }
    let ann = seat_for(&library, &campaign, "Ann", &["Stalker"]).await;
    let askers: [Caller; 2] = [ann, seat("Sam", docks).await];

    let mut seen = Vec::new();
    for lines in SCRIPT {
        run(&campaign, lines[twin]).await;
        let hash = campaign.summary(&Caller::Admin).unwrap().hash;
        for asker in &askers {
            for probe in PROBES {
                let reply = run_as(&campaign, asker, probe).await;
                seen.push(format!("{probe}: {reply:?}").replace(&hash, ""));
            }
            for line in PROBES.iter().chain(ACCEPTED) {
                let request = RunLineRequest {
                    line: (*line).to_owned(),
                    validate_only: true,
                    ..Default::default()
                };
                let reply = campaign.run_line(asker, request).await;
                seen.push(format!("validating {line}: {reply:?}").replace(&hash, ""));
            }
            let log = campaign.commits(asker, ListCommitsRequest::default()).await;
            seen.extend(log.unwrap().commits.iter().map(text));
        }
    }
    seen
}

#[tokio::test]
async fn neither_a_player_nor_another_scenes_referee_can_tell_two_campaigns_apart() {
    let (first, second) = (seen_in(0).await, seen_in(1).await);
    assert_eq!(first.iter().zip(&second).find(|(a, b)| a != b), None);
    assert_eq!(first.len(), second.len());
    assert!(first.iter().any(|line| line.contains("leaves the scene")));
}
