//! The board, which every game shares, through the real programs.

use crate::harness::*;

/// A wall down the map at 10, with a door in it, and Stalker 3 m from that.
fn with_map() -> Server {
    let server = Server::with_cast();
    let script = "map new 30x20
        wall 10,0 10,8
        wall 10,8 10,10 --kind door --name gate
        wall 10,10 10,20
        place Stalker 7,9
        place Ironclad 19,14";
    server.script(script).ok();
    server
}

#[test]
fn places_are_measured_undone_and_kept() {
    let mut server = with_map();
    // 12 across and 5 down; then 84 up as well.
    assert_eq!(
        server
            .longbox(&["distance", "Stalker", "Ironclad", "--quiet"])
            .ok(),
        "13\n"
    );
    server
        .script("place Ironclad 19,14,84\nexpect Ironclad position 19,14,84")
        .ok();
    assert_eq!(
        server
            .longbox(&["distance", "Stalker", "Ironclad", "--quiet"])
            .ok(),
        "85\n"
    );
    server.script("undo\nplace Thug 20,4").ok();
    server.restart();
    let script = "expect Ironclad position 19,14
        expect Thug2 position 21,4
        place Thug2 none
        expect Thug2 position \"\"
        bench Stalker
        enter Stalker
        expect Stalker position \"\"
        audit";
    server.script(script).ok();
}

#[test]
fn what_cannot_be_on_a_map_is_refused() {
    let script = "refuse --reason OFF_THE_MAP place Stalker 31,2
        refuse --reason NO_WAY_THROUGH place Stalker 10,2
        refuse --reason NO_WAY_THROUGH place Stalker 5,2,-1
        refuse --reason BAD_VALUE place Stalker 5
        refuse --reason OFF_THE_MAP wall 0,0 0,21
        refuse --reason BAD_VALUE wall 3,3 3,3
        refuse --reason BAD_VALUE map new 10x10
        refuse --reason UNKNOWN_CHOICE door open 1
        refuse --reason OFF_THE_MAP distance Stalker Thug1
        scene new Docks
        refuse --reason NO_MAP map --scene Docks
        refuse --reason BAD_VALUE map new 10001x10 --scene Docks
        map clear
        refuse --reason NO_MAP place Stalker 5,5";
    with_map().script(script).ok();
}

#[test]
fn a_player_opens_a_door_that_they_are_beside() {
    let server = with_map();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let open = || server.longbox_as(&ann, &["door", "open", "gate"]);
    let sight = || {
        server
            .longbox_as(&ann, &["distance", "Stalker", "15,9"])
            .ok()
    };
    assert_has(&open().fails(1), &["That door is 3 m away"]);
    server.script("place Stalker 9,9\ndoor lock gate").ok();
    assert_has(&open().fails(1), &["That door is locked"]);
    assert_has(&sight(), &["blocked by the gate"]);
    server.script("door close gate").ok();
    open().ok();
    assert_has(&sight(), &["clear"]);
}

#[test]
fn a_closing_door_moves_aside_someone_hidden_and_tells_no_player() {
    let server = with_map();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let script = "door open gate\nplace Stalker 9,9\nhide Thug1\nplace Thug1 10,9
        wall 2,2 2,4 --kind secret-door --name priest-hole";
    server.script(script).ok();
    server.longbox_as(&ann, &["door", "close", "gate"]).ok();
    server.script("expect Thug1 position 10.2,9").ok();
    for line in [
        &["map", "--json"][..],
        &["walls"],
        &["log", "--after", "14"],
    ] {
        let seen = server.longbox_as(&ann, line).ok().to_lowercase();
        for secret in ["thug1", "priest", "secret"] {
            assert!(!seen.contains(secret), "{seen}");
        }
    }
}

#[test]
fn the_terminal_draws_it() {
    // A column is half a metre, and a row one.
    let drawn = with_map().longbox(&["map"]).ok();
    let row = drawn.lines().nth(2 + 9).unwrap();
    assert_eq!(
        row.trim_end(),
        format!("{}S{}+", " ".repeat(6 + 14), " ".repeat(5))
    );
    assert_has(&drawn, &["30 by 20 m", "+ door", "Ironclad", "19,14"]);
}
