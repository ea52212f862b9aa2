//! Scenes through the real programs: what players learn of them, and undo in each.

use longbox_proto::v1::{CommitFilter, SubscribeRequest};

use crate::harness::*;

/// Stalker and Ironclad are in `main`, and the two thugs at the open Docks.
fn two_scenes() -> Server {
    let server = Server::with_cast();
    server.script("scene new Docks\nsend Thug --to Docks").ok();
    server
}

fn htc(server: &Server, name: &str) -> String {
    server.longbox(&["get", name, "htc"]).ok().trim().to_owned()
}

#[test]
fn undo_passes_over_another_scenes_commits() {
    let mut server = two_scenes();
    server
        .script("damage Stalker --htc 5\ndamage Thug1 --htc 4\nundo")
        .ok();
    server.restart();
    assert_eq!(
        [htc(&server, "Stalker"), htc(&server, "Thug1")],
        ["50", "16"]
    );
    server.script("undo --scene Docks\naudit").ok();
    assert_eq!(htc(&server, "Thug1"), "20");
}

#[test]
fn a_player_is_heard_after_their_scene_has_closed() {
    let server = two_scenes();
    let ann = server.invite(&["Ann", "--plays", "Thug1"]);
    server.script("scene close Docks").ok();
    assert_has(
        &server.longbox_as(&ann, &["say", "Good game"]).ok(),
        &["Ann says: Good game"],
    );
}

#[test]
fn a_line_in_the_wrong_scene_is_pointed_to_the_fight() {
    let server = two_scenes();
    server.script("send Stalker --to Docks").ok();
    let started = server.longbox(&["fight", "start", "--scene", "Docks"]).ok();
    assert_has(&started, &["This fight is in Docks."]);
    assert_has(
        &server.longbox(&["next"]).fails(1),
        &["add `--scene Docks`"],
    );
}

#[test]
fn the_log_says_where_the_scene_changes() {
    let server = two_scenes();
    let script = "damage Thug1 --htc 1\ndamage Thug2 --htc 1\nscene close Docks\nroll d6";
    server.script(script).ok();
    let log = server.longbox(&["log", "--after", "6"]).ok();
    let labels = log.lines().filter(|line| line.starts_with('─'));
    assert_eq!(Vec::from_iter(labels), ["── In Docks", "── In main"]);
}

#[test]
fn a_recap_tells_of_a_villain_who_gets_away() {
    let server = Server::with_cast();
    server
        .script("fight start --dice 8,3\nbench Ironclad\nfight end")
        .ok();
    assert_has(
        &server.longbox(&["recap"]).ok(),
        &["Ironclad leaves the scene"],
    );
}

#[test]
fn a_homecoming_says_what_it_overwrites() {
    let server = Server::with_cast();
    server.save(
        "her.json",
        server
            .longbox(&["roster", "export", "--whole", "Stalker"])
            .ok(),
    );
    server.script("damage Stalker --htc 5").ok();
    let told = server
        .longbox(&["roster", "import", "her.json", "--replace"])
        .ok();
    assert_has(&told, &["45 → 50"]);
}

#[test]
fn undo_names_the_commit_in_its_way() {
    let server = two_scenes();
    server.script("damage Thug1 --htc 4").ok();
    let refused = server.longbox(&["undo"]).fails(1);
    assert_has(&refused, &["#6 cannot be taken back, because #7"]);
    server
        .script("undo --scene Docks\nundo\nexpect Thug1 scene main")
        .ok();
}

#[test]
fn a_name_that_another_scene_has_taken_is_not_given_back() {
    let server = two_scenes();
    let script = "remove Ironclad\nadd Ironclad --template thug --scene Docks
        refuse --reason COMMIT_IN_THE_WAY undo";
    server.script(script).ok();
}

#[test]
fn a_busy_scene_leaves_a_slow_one_its_undo() {
    let server = two_scenes();
    server.script("damage Stalker --htc 5").ok();
    server.script(&"roll d6 --scene Docks\n".repeat(300)).ok();
    server.script("undo\nexpect Stalker htc 50").ok();
}

#[test]
fn what_was_just_done_backstage_is_undone_first() {
    let server = Server::with_cast();
    let script = "bench Ironclad\ndamage Stalker --htc 5\ndamage Ironclad --htc 5\nscene new Docks
        undo\nrefuse --reason UNKNOWN_SCENE scene use Docks
        undo\nexpect Ironclad htc 55\nexpect Stalker htc 45";
    server.script(script).ok();
}

#[test]
fn players_learn_nothing_of_a_private_scene_until_it_opens() {
    let server = Server::with_cast();
    let player = server.invite(&["Sam", "--plays", "Stalker"]);
    let script = "scene new Volcano --private\nscene use Volcano\nadd Dread --template thug
        object add trapdoor --like door\neffect start fumes\nroll d6\nsend Ironclad --to Volcano
        add Lurker --template thug --hidden\nadd Auntie --template thug --benched\nundo";
    server.script(script).ok();
    let all_they_get = || {
        let lines: [&[&str]; 6] = [
            &["status"],
            &["scenes"],
            &["characters"],
            &["log", "--verbose"],
            &["export"],
            &["get", "Ironclad", "scene"],
        ];
        lines.map(|line| server.longbox_as(&player, line).ok())
    };
    let before = all_they_get();
    for secret in ["Volcano", "Dread", "trapdoor", "fumes", "Lurker", "Auntie"] {
        assert!(!before.concat().contains(secret), "{secret} in {before:#?}");
    }
    assert_eq!(before[5].trim(), "bench");

    server.script("scene open").ok();
    let after = all_they_get().concat();
    assert_has(&after, &["Volcano", "Dread"]);
    assert!(!after.contains("Lurker"), "{after}");
}

#[test]
fn a_players_lines_follow_their_character() {
    let server = two_scenes();
    let player = server.invite(&["Sam", "--plays", "Stalker"]);
    server.script("send Stalker --to Docks").ok();
    assert_has(
        &server.longbox_as(&player, &["status"]).ok(),
        &["Docks", "Thug1"],
    );
    let log = server
        .longbox_as(&player, &["log", "--scene", "Docks"])
        .ok();
    assert!(
        log.contains("enters Docks") && !log.contains("Ironclad"),
        "{log}"
    );
}

#[test]
fn a_replay_keeps_to_the_scene_of_its_fight() {
    let server = two_scenes();
    let script = "fight start --dice 8,3\nadd Cop --side heroes --template thug --scene Docks
        fight start --scene Docks\nfight end\ndamage Thug1 --htc 4\nscene close Docks";
    server.script(script).ok();
    let docks = server.longbox(&["replay"]).ok();
    assert_has(&docks, &["Cop", "20 → 16", "The scene closes"]);
    let main = server.longbox(&["replay", "--scene", "main"]).ok();
    assert_has(&main, &["Stalker"]);
    assert!(!docks.contains("Stalker") && !main.contains("Cop"));
}

#[tokio::test]
async fn a_stream_can_follow_one_scene() {
    let server = two_scenes();
    let request = SubscribeRequest {
        after_revision: Some(6),
        filter: Some(CommitFilter {
            scenes: vec!["Docks".to_owned()],
            ..CommitFilter::default()
        }),
        ..SubscribeRequest::default()
    };
    let mut feed = server.api().try_subscribe(request).await.unwrap();
    let script = "damage Thug1 --htc 4\ndamage Stalker --htc 5\ndamage Thug2 --htc 4";
    server.script(script).ok();
    assert_eq!(revisions(&feed.through(9).await), [7, 9]);
}

#[tokio::test]
async fn a_players_own_character_is_no_way_into_a_private_scene() {
    let server = Server::with_cast();
    let ann = server.api_as(&server.invite(&["Ann", "--plays", "Stalker"]));
    let script = "scene new Volcano --private\nsend Stalker --to Volcano\nscene use Volcano
        add Dread --template thug\nobject add trapdoor --like door
        smash Stalker trapdoor\nattack Dread Stalker --with fist --dice 19";
    server.script(script).ok();
    for line in ["options Stalker", "smash Stalker trapdoor", "take Stalker"] {
        assert_eq!(ann.refusal(line).await, "OTHER_SCENE", "{line}");
    }
    let log = format!("{:?}", ann.log().await);
    assert!(!log.contains("trapdoor") && !log.contains("Dread"), "{log}");
    assert_eq!(ann.get("Stalker htk").await, "48");
}
