//! The web table's map, over plain HTTP. Dragging and the keyboard are in `outside`.

use crate::harness::*;

/// Visor is character 1, and the thugs are 2 and 3. The gate is wall 2.
const YARD: &str = "add Visor --side heroes --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 60 --htk 60 --power energy-attack:3:type=fire:extra-dice=10:gimmick=area:pattern=line
    add Thug --side villains --template thug --count 2
    map new 60x20
    wall 2,0 2,4
    wall 2,4 2,6 --kind door --name gate
    place Visor 10,10
    place Thug1 20,10
    place Thug2 22,10";

fn yard() -> (Server, String) {
    let server = Server::with_campaign();
    server.script(YARD).ok();
    let ann = server.invite(&["Ann", "--plays", "Visor"]);
    (server, ann)
}

/// The reply's body, since its headers have the time.
fn get(server: &Server, token: &str, page: &str) -> String {
    let cookie = format!("cookie: longbox={token}");
    let reply = server.http(&format!("/t/test{page}"), &[&cookie], "");
    reply.split_once("\r\n\r\n").unwrap().1.to_owned()
}

fn send(server: &Server, token: &str, form: &str) -> String {
    let cookie = format!("cookie: longbox={token}");
    server.http("/t/test/line", &[&cookie, "x-longbox-page: 1"], form)
}

fn revision(server: &Server) -> String {
    server.longbox(&["get", "revision"]).ok().trim().to_owned()
}

#[test]
fn the_map_is_drawn_and_told_as_it_is_and_as_it_was() {
    let (server, ann) = yard();
    let before = revision(&server);
    server
        .script("place Visor 12,8\ndamage Thug2 --htc 25")
        .ok();
    for page in ["", "/overlay"] {
        let drawn = ["translate(1200 800)", "M200 0L200 400", "piece down"];
        assert_has(&get(&server, &ann, page), &drawn);
    }
    let told = ["is at 12,8", "Door “gate” from 2,4 to 2,6, closed"];
    assert_has(&get(&server, &ann, ""), &told);
    assert_has(&send(&server, &ann, "line=map&id=a"), &told);
    let past = get(&server, &ann, &format!("/panes?at={before}"));
    assert_has(&past, &["translate(1000 1000)"]);
    assert!(!past.contains("data-playable") && !past.contains("piece down"));

    server.script("map clear").ok();
    let bare = get(&server, &ann, "");
    assert!(!bare.contains("<svg") && !bare.contains("Make a map"));
    assert_has(&get(&server, ADMIN, ""), &["Make a map"]);
}

#[test]
fn a_tap_gives_the_cost_the_range_or_the_refusal_and_logs_nothing() {
    let (server, ann) = yard();
    server.script("fight start --dice 10,1").ok();
    let before = revision(&server);
    let tap = |query: &str| get(&server, &ann, &format!("/map/tap?actor=c1&{query}"));
    // Visor goes 5 m in a Frame, and has 4.
    let near = [
        "move Visor --to 10,18",
        "8 m (frames 1-2 of 4)",
        "1000,1000 1000,1800",
    ];
    assert_has(&tap("at=10,18"), &near);
    let far = tap("at=55,10");
    assert_has(&far, &["is 45 m away"]);
    assert!(!far.contains("move Visor"), "{far}");
    assert_has(
        &tap("piece=c2"),
        &["attack Visor Thug1 --with energy", "10 m"],
    );
    let blast = [
        "attack Visor --at 18,10 --with energy",
        "catches Thug1 and Thug2",
        "Nearest to the spot: Thug1 2 m, Thug2 4 m, Visor 8 m",
    ];
    assert_has(&tap("at=18,10"), &blast);
    assert_has(&tap("door=2"), &["That door is 8.9 m away"]);
    assert_has(&tap("at=ten"), &["is not a point"]);
    assert_has(&tap("build=true&at=1,1"), &["referee"]);
    let anothers = get(&server, &ann, "/map/tap?actor=c2&at=18,10");
    assert!(!anothers.contains("data-line"), "{anothers}");
    assert_eq!(revision(&server), before);
}

#[test]
fn a_referee_can_place_anyone_out_of_turn_and_remove_the_wall_that_was_tapped() {
    let (server, _) = yard();
    server
        .script("place Thug2 none\nfight start --dice 10,1")
        .ok();
    let tap = |query: &str| get(&server, ADMIN, &format!("/map/tap?{query}"));
    assert_has(
        &tap("actor=c2&at=5,5"),
        &["refusal", "place Thug1 5,5", "place Thug2 5,5"],
    );
    assert_has(&tap("door=2"), &["door open 2", "door lock 2"]);
    let on_the_wall = tap("build=true&at=2,1");
    assert_has(&on_the_wall, &["wall remove 1"]);
    assert!(!on_the_wall.contains("wall remove 2"), "{on_the_wall}");
    assert_has(
        &tap("build=true&from=4,4&at=8,4"),
        &["wall 4,4 8,4 --kind window"],
    );
}

#[test]
fn a_tap_moves_and_attacks_in_the_other_games() {
    for (game, cast, unit) in [
        (
            "forgotten-futures",
            "add Janet --side a --weapon big-handgun\nadd Thug --side b",
            "ft",
        ),
        (
            "faserip",
            "add Janet --side a --power ray:rm:energy\nadd Thug --side b",
            "m",
        ),
    ] {
        let server = Server::with_game(game);
        server
            .script(&format!(
                "{cast}\nmap new 60x40\nplace Janet 10,10\nplace Thug 40,10"
            ))
            .ok();
        let ann = server.invite(&["Ann", "--plays", "Janet"]);
        let tap = |query: &str| get(&server, &ann, &format!("/map/tap?actor=c1&{query}"));
        assert_has(
            &tap("at=13,14"),
            &["move Janet --to 13,14", &format!("13,14: 5 {unit}")],
        );
        assert_has(
            &tap("piece=c2"),
            &["attack Janet Thug --with", &format!("30 {unit}")],
        );
    }
}

#[test]
fn an_aim_is_too_late_once_anyone_has_moved_but_not_after_a_note() {
    let (server, ann) = yard();
    let aim = |id: &str, drawn: &str| {
        let line = "attack+Visor+--at+10,18+--with+energy";
        send(
            &server,
            &ann,
            &format!("line={line}&id={id}&drawn={drawn}&premise=aim-1"),
        )
    };
    let drawn = revision(&server);
    server.script("place Thug1 10,16").ok();
    assert_has(&aim("a", &drawn), &[" 409 ", "Too late"]);
    let drawn = revision(&server);
    server.script("note tea --public").ok();
    assert_has(&aim("b", &drawn), &[" 200 "]);
}

#[test]
fn a_player_cannot_tell_where_a_hidden_figure_is_or_that_a_wall_is_a_door() {
    let seen_with = |secrets: &str| {
        let (server, ann) = yard();
        server
            .script("add Lurker --side villains --template thug --hidden")
            .ok();
        server.script(secrets).ok();
        assert_has(&get(&server, ADMIN, ""), &["data-name=\"Lurker\""]);
        let pages = ["", "/overlay", "/live?after=1&once=true"].map(|it| get(&server, &ann, it));
        let typed = send(&server, &ann, "line=map&id=a");
        for page in pages
            .iter()
            .chain([&typed, &get(&server, ADMIN, "/overlay")])
        {
            assert_has(page, &["<svg"]);
            for secret in [
                "Lurker",
                "bookcase",
                "Secret door",
                "door secret",
                "1300 1000",
            ] {
                assert!(!page.contains(secret), "`{secret}` is in {page}");
            }
        }
        let taps = [
            "at=16,10", "at=18,10", "at=10,16", "piece=c2", "piece=c4", "door=3",
        ];
        let taps = taps.map(|tap| get(&server, &ann, &format!("/map/tap?actor=c1&{tap}")));
        let pane = pages[0].split_once("id=\"map\"").unwrap().1;
        (taps, pane.split_once("</section>").unwrap().0.to_owned())
    };
    // On Visor's way and in the line of fire, or far from both.
    let near = seen_with("place Lurker 13,10\nwall 8,14 12,14 --kind secret-door --name bookcase");
    let far = seen_with("place Lurker 50,2\nwall 8,14 12,14");
    assert_has(&near.0[0], &["10,10 → 16,10: 6 m", "catches Thug1"]);
    assert_eq!(near, far);
}

#[test]
fn names_on_the_map_stay_text() {
    let (server, ann) = yard();
    let script = "add <img/src=x> --template thug\nplace <img/src=x> 12,10
        wall 9,9 9,11 --kind door --name <u>hatch\nfloor 30,0 34,4 --height 2 --name <s>roof";
    server.script(script).ok();
    let pages = ["", "/map/tap?actor=c1&piece=c4", "/map/tap?door=3"];
    let seen = pages.map(|page| get(&server, &ann, page)).concat();
    for tag in ["img/src=x>", "u>hatch", "s>roof"] {
        assert_has(&seen, &[&format!("&lt;{}", tag.replace('>', "&gt;"))]);
        assert!(!seen.contains(&format!("<{tag}")), "{seen}");
    }
}

#[test]
fn a_tap_says_what_really_stands_in_the_way_and_offers_a_way_there() {
    let server = Server::with_game("faserip");
    let script = "add Wren --side heroes --power ray:remarkable:energy
        add Brick --side villains
        map new 40x24
        wall 16,0 16,10
        wall 16,10 16,12 --kind door --name gate
        wall 16,12 16,24
        place Wren 10,11
        place Brick 26,11
        init Wren 9
        init Brick 3";
    server.script(script).ok();
    let ann = server.invite(&["Ann", "--plays", "Wren"]);
    let foe = get(&server, &ann, "/map/tap?actor=c1&piece=c2");
    assert_has(&foe, &["cannot see Brick", "gate", "Tap a place"]);
    let door = get(&server, &ann, "/map/tap?actor=c1&door=2");
    assert_has(&door, &["6 m away", "move Wren --toward 16,11"]);
    assert!(!get(&server, &ann, "").contains("data-line=\"move Wren\""));
}
