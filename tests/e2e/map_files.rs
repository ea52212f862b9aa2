//! `longbox map import`.

use std::fs::File;

use longbox_proto::map::v1::{DoorState, Map, Wall, WallKind};
use longbox_proto::v1::GetMapRequest;
use serde_json::json;

use crate::harness::*;

/// 10 by 6 squares, cropped from 3,1. One wall runs off its edge, one lies outside it, and one has
/// no length.
const LOCK_UP: &str = include_str!("../maps/lock-up.dd2vtt");

fn with_file(game: &str) -> Server {
    let server = Server::with_game(game);
    server.save("lock-up.dd2vtt", LOCK_UP);
    server
}

async fn map_of(server: &Server) -> Map {
    let reply = server.api().table().get_map(GetMapRequest::default()).await;
    reply.unwrap().into_inner().map.unwrap()
}

fn ends(wall: &Wall) -> [i32; 4] {
    let [from, to] = [wall.from, wall.to].map(Option::unwrap);
    [from.x, from.y, to.x, to.y]
}

/// A file with one wall of so many segments, and an object of one.
fn zigzag(segments: u32) -> String {
    let corners = (0..=segments).map(|n| json!({"x": f64::from(n) / 10.0, "y": n % 2}));
    let file = json!({
        "resolution": {"map_size": {"x": 2000, "y": 4}},
        "line_of_sight": [Vec::from_iter(corners)],
        "objects_line_of_sight": [[{"x": 1, "y": 3}, {"x": 2, "y": 3}]],
        "portals": null,
    });
    file.to_string()
}

#[tokio::test]
async fn walls_and_doors_are_measured_from_the_origin_and_cut_at_the_edge() {
    let server = with_file("golden-heroes");
    let ran = server.longbox(&["map", "import", "lock-up.dd2vtt"]);
    assert_has(&ran.stderr, &["are windows"]);
    assert_has(&ran.ok(), &["20 by 12 m", "10 by 6 pixels", "7 walls"]);

    // Each is the file's point less 3,1, times 2 m.
    let walls = map_of(&server).await.walls;
    assert_eq!(
        Vec::from_iter(walls.iter().map(|wall| (wall.kind(), ends(wall)))),
        [
            (WallKind::Door, [1000, 400, 1000, 600]),
            (WallKind::Window, [1450, 1000, 1600, 1000]),
            (WallKind::Plain, [1000, 400, 1000, 200]),
            (WallKind::Plain, [1000, 200, 2000, 200]),
            (WallKind::Plain, [1000, 600, 1000, 1000]),
            (WallKind::Plain, [1000, 1000, 1450, 1000]),
            (WallKind::Plain, [200, 800, 400, 1000]),
        ]
    );
    let sight = || server.longbox(&["distance", "6,5", "14,5"]).ok();
    assert_has(&sight(), &["blocked"]);
    server.script("door open 1").ok();
    assert_has(&sight(), &["clear"]);
    server
        .script("undo 2\nrefuse --reason NO_MAP map\nredo\nmap\naudit")
        .ok();
}

#[tokio::test]
async fn a_square_is_the_games_unless_one_is_given() {
    for game in longbox_server::games() {
        let server = with_file(game.id);
        server.script("map import lock-up.dd2vtt").ok();
        let map = map_of(&server).await;
        assert_eq!([map.width, map.depth], [10 * map.square, 6 * map.square]);

        let again = "refuse --reason BAD_VALUE map import lock-up.dd2vtt
            map clear
            map import lock-up.dd2vtt --square 1.5";
        server.script(again).ok();
        let map = map_of(&server).await;
        assert_eq!([map.width, map.depth], [1500, 900]);
        assert_eq!(ends(&map.walls[0]), [750, 300, 750, 450]);
    }
}

#[tokio::test]
async fn a_portal_that_is_not_closed_is_a_window_only_from_dungeondraft() {
    let server = with_file("faserip");
    server.save("lock-up.uvtt", format!("\u{FEFF}{LOCK_UP}"));
    let open_door = (WallKind::Door, DoorState::Open);
    for (words, expected) in [
        ("lock-up.uvtt", open_door),
        ("lock-up.dd2vtt --open-portals doors", open_door),
        (
            "lock-up.uvtt --open-portals windows",
            (WallKind::Window, DoorState::Unspecified),
        ),
    ] {
        server.script(&format!("map import {words}")).ok();
        let portal = map_of(&server).await.walls.remove(1);
        assert_eq!((portal.kind(), portal.state()), expected, "{words}");
        server.script("map clear").ok();
    }
}

#[test]
fn it_is_a_referees_command_for_one_scene_and_counts_once() {
    let server = with_file("golden-heroes");
    let ann = server.invite(&["Ann"]);
    let script = format!(
        "scene new Docks
        refuse --reason NOT_ALLOWED map import lock-up.dd2vtt --token {ann}
        map import lock-up.dd2vtt --scene Docks --request-id once
        map import lock-up.dd2vtt --scene Docks --request-id once
        map --scene Docks
        refuse --reason NO_MAP map --scene main"
    );
    server.script(&script).ok();
}

#[tokio::test]
async fn a_file_may_fill_a_map_and_no_more() {
    let server = Server::with_campaign();
    server.save("cave.uvtt", zigzag(10_000));
    let refused = server.longbox(&["map", "import", "cave.uvtt"]).fails(1);
    assert_has(&refused, &["10001 walls", "--no-objects"]);
    server.script("map import cave.uvtt --no-objects").ok();
    assert_eq!(map_of(&server).await.walls.len(), 10_000);
}

#[test]
fn what_is_not_a_map_is_refused_with_nothing_stored() {
    let server = with_file("golden-heroes");
    let refused = |path: &str| server.longbox(&["map", "import", path]).fails(1);
    let altered = |from, to| LOCK_UP.replace(from, to).into_bytes();
    let long_text = json!({"resolution": "x".repeat(100_000)}).to_string();
    for (contents, why) in [
        (b"\x89PNG\r\n\x1a\n".to_vec(), "PNG picture is damaged"),
        (altered("iVBOR", "iVBO!"), "not in base64"),
        (altered("iVBOR", "AAAAA"), "--no-picture"),
        (Vec::new(), "empty or cut short"),
        (LOCK_UP[..300].into(), "empty or cut short"),
        (b"name,ego\n".to_vec(), "not JSON"),
        (b"%PDF-1.7".to_vec(), "not a picture or a map."),
        (br#"{"walls": []}"#.to_vec(), "missing field `resolution`"),
        (long_text.into_bytes(), "not a Universal VTT map"),
        (altered("10.25", "\"far\""), "not a Universal VTT map"),
        (altered("10.25", "1e300"), "a million squares"),
        (altered("\"x\": 10,", "\"x\": -10,"), "cannot be 0 by 12 m"),
        (altered("\"x\": 10,", "\"x\": 5001,"), "cannot be 10002 by"),
    ] {
        server.save("bad.dd2vtt", contents);
        let told = refused("bad.dd2vtt");
        assert_has(&told, &[why, "Hint: "]);
        assert!(told.len() < 500, "{told}");
    }
    assert_has(&refused("missing.uvtt"), &["Cannot read missing.uvtt"]);

    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.uvtt");
    let file = File::create(&huge).unwrap();
    file.set_len((128 << 20) + 1).unwrap();
    assert_has(&refused(huge.to_str().unwrap()), &["over 128 MiB"]);

    let no_size = server.longbox(&["map", "import", "lock-up.dd2vtt", "--square", "0"]);
    assert_has(&no_size.fails(2), &["above 0", "`longbox help map import`"]);
    server.script("expect revision 1").ok();
}

#[tokio::test]
async fn its_picture_comes_too_unless_it_is_left_out() {
    let server = with_file("faserip");
    server.save(
        "url.uvtt",
        LOCK_UP.replace("iVBOR", "data:image/png;base64,iVBOR"),
    );
    for (words, size) in [
        ("lock-up.dd2vtt", Some([10, 6])),
        ("url.uvtt", Some([10, 6])),
        ("url.uvtt --no-picture", None),
    ] {
        server.script(&format!("map import {words}")).ok();
        let picture = map_of(&server).await.picture;
        assert_eq!(picture.map(|it| [it.width, it.height]), size, "{words}");
        server.script("map clear").ok();
    }
    let script = "refuse --reason BAD_VALUE map import url.uvtt --width 30
        map new 9x9
        picture set url.uvtt";
    server.script(script).ok();
    assert_eq!(map_of(&server).await.picture.map(|it| it.width), Some(10));
    assert_has(
        &server.script("scene close main").ok(),
        &["Its map goes too"],
    );
}

#[test]
fn help_covers_the_table_lines_and_the_import() {
    let server = Server::with_campaign();
    assert_has(
        &server.longbox(&["help", "map"]).ok(),
        &["map new WIDTHxDEPTH", "map import FILE"],
    );
    assert_has(
        &server.longbox(&["help", "map", "import"]).ok(),
        &["--square", "128 MiB"],
    );
}
