//! The web table's guards, over plain HTTP. What needs a browser is in `outside`.

use std::io::{BufRead, Write};
use std::net::TcpStream;

use crate::harness::*;

const OWN: &str = "x-longbox-page: 1";

#[test]
fn a_seat_signs_in_to_its_own_table_and_no_other_site_can_act_for_it() {
    let server = Server::with_cast();
    let token = server.invite(&["Ann", "--plays", "Stalker"]);
    let signed_in = server.http("/session", &[OWN], &format!("token={token}"));
    assert_has(
        &signed_in,
        &[
            "Path=/t/test;",
            "HttpOnly",
            "SameSite=Lax",
            "referrer-policy: no-referrer",
            "default-src 'none'",
        ],
    );
    assert_has(&server.http("/session", &[OWN], "token=guess"), &[" 401 "]);

    let cookie = format!("cookie: longbox={token}");
    let roll = |headers: &[&str]| server.http("/t/test/line", headers, "line=roll+d6&id=a");
    assert_has(&roll(&[OWN]), &[" 401 "]);
    assert_has(&roll(&[&cookie]), &[" 403 "]);
    assert_has(
        &roll(&[&cookie, OWN, "sec-fetch-site: same-site"]),
        &[" 403 "],
    );
    server.script("expect revision 5").ok();
    assert_has(&roll(&[&cookie, OWN]), &[" 200 "]);
    assert_has(&roll(&[&cookie, OWN]), &[" 200 "]);
    server.script("expect revision 6").ok();

    assert_has(&server.http("/t/other", &[&cookie], ""), &[" 403 "]);
    server.longbox(&["revoke", "Ann"]).ok();
    assert_has(&server.http("/t/test", &[&cookie], ""), &[" 401 "]);
    assert_has(
        &server.http("/t/test/live?after=1&hash=", &[&cookie], ""),
        &["event: end"],
    );
    assert!(!server.log().contains(&token));
}

#[test]
fn a_page_says_where_map_import_works() {
    let server = Server::with_campaign();
    let admin = format!("cookie: longbox={ADMIN}");
    let send = |form| server.http("/t/test/line", &[&admin, OWN], form);
    assert_has(
        &send("line=map+import+cave.uvtt&id=a"),
        &["longbox map import", "in a terminal", "Make a map"],
    );
    assert_has(&send("line=map+new+9x9&id=b"), &[" 200 "]);
}

#[test]
fn no_page_shows_a_player_or_an_overlay_what_is_hidden() {
    let server = Server::with_cast();
    server.script("add Lurker --template thug --hidden\nfight start --dice 8,3\nattack Stalker Thug1 --dice 14,6,5,2").ok();
    let player = format!(
        "cookie: longbox={}",
        server.invite(&["Ann", "--plays", "Stalker"])
    );
    let admin = format!("cookie: longbox={ADMIN}");
    for page in [
        "",
        "/overlay",
        "/panes?at=5",
        "/earlier?through=7",
        "/sheet/5",
        "/sheet/5/charts",
        "/sheet/3",
        "/sheet/3/charts",
    ] {
        let seen = server.http(&format!("/t/test{page}"), &[&player], "");
        assert!(
            !seen.contains("Lurker") && !seen.contains("20, then 7") && !seen.contains("20 → 7"),
            "{seen}"
        );
    }
    assert_has(
        &server.http("/t/test", &[&admin], ""),
        &["Lurker", "20 → 7"],
    );
    assert_has(
        &server.http("/t/test/sheet/3/charts", &[&admin], ""),
        &["20, then 7"],
    );
    assert!(
        !server
            .http("/t/test/overlay", &[&admin], "")
            .contains("Lurker")
    );
}

#[test]
fn the_demos_link_opens_the_demos_and_nothing_else() {
    let mut server = Server::start_with(&["--demo"]);
    let link = (&mut server.stdout)
        .lines()
        .map(Result::unwrap)
        .find(|line| line.contains("/#"))
        .unwrap();
    let key = link.split_once("/#").unwrap().1;
    server
        .longbox(&["campaign", "new", "private", "--game", "faserip"])
        .ok();
    assert_has(
        &server.http("/session", &[OWN], &format!("token={key}")),
        &["/t/demo"],
    );
    let cookie = format!("cookie: longbox={key}");
    for (campaign, text) in [
        ("demo", "Kestrel</bdi> can"),
        ("demo-futures", "Bosun</bdi></button>"),
        ("demo-faserip", "Iron Wren</bdi> can"),
        ("private", " 401 "),
    ] {
        assert_has(
            &server.http(&format!("/t/{campaign}"), &[&cookie], ""),
            &[text],
        );
    }
    server.longbox_as(key, &["campaign", "list"]).fails(1);
}

#[test]
fn a_request_is_made_as_the_seat_that_it_names_or_not_at_all() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let bob = server.invite(&["Bob", "--plays", "Ironclad"]);
    assert_has(
        &server.http("/session/seat", &[OWN], &format!("token={bob}")),
        &["longbox-seat-2=", "Path=/t/test;", "\r\n\r\n/t/test?seat=2"],
    );
    // Ann's is as `/session` leaves it.
    let all = format!("cookie: longbox={ann}; longbox-seat-2={bob}; longbox={ADMIN}");
    let page = |query: &str| server.http(&format!("/t/test{query}"), &[&all], "");
    let header = |name: &str| format!("class=\"seat\">{name}<");
    for (query, name) in [
        ("?seat=0", "admin"),
        ("?seat=1", "Ann"),
        ("?seat=2", "Bob"),
        ("", "Bob"),
    ] {
        assert_has(&page(query), &[&header(name)]);
    }
    for query in ["?seat=3", "?seat=Ann"] {
        assert_has(&page(query), &[" 401 ", "not signed in to that seat"]);
    }
    let misnamed = format!("cookie: longbox-seat-1={bob}");
    assert_has(&server.http("/t/test?seat=1", &[&misnamed], ""), &[" 401 "]);
    assert_has(
        &server.http("/t/test/line", &[&all, OWN], "line=note+hush&id=a"),
        &[" 403 ", "several seats"],
    );

    for (seat, forgotten) in [
        (0, ["longbox=;", "Path=/;"]),
        (1, ["longbox=;", "Path=/t/test;"]),
        (2, ["longbox-seat-2=;", "Path=/t/test;"]),
    ] {
        let left = server.http(&format!("/t/test/leave?seat={seat}"), &[&all, OWN], "a=");
        assert_has(&left, &forgotten);
        assert_eq!(left.matches("Max-Age=0").count(), 1, "{left}");
    }

    server.longbox(&["revoke", "Bob"]).ok();
    for query in ["?seat=2", ""] {
        assert_has(&page(query), &[" 401 ", "revoked", "/t/test/seats"]);
    }
    let seats = page("/seats");
    assert_has(&seats, &["?seat=0\">admin<", "?seat=1\">Ann<"]);
    assert!(!seats.contains("Bob"), "{seats}");
}

/// Presses a button as the admin.
fn press(server: &Server, line: &str, drawn: u64, premise: &str, id: &str) -> String {
    let form = format!("line={line}&drawn={drawn}&premise={premise}&id={id}");
    let cookie = format!("cookie: longbox={ADMIN}");
    server.http("/t/test/line", &[&cookie, OWN], &form)
}

#[test]
fn of_two_presses_of_next_one_counts_in_every_game_and_part_of_the_round() {
    for (game, cast) in [
        (
            "golden-heroes",
            "add A --template thug --side heroes\nadd B --template thug\nfight start",
        ),
        ("faserip", "add A\nadd B\ninit A 9\ninit B 3"),
        (
            "forgotten-futures",
            "add A --body 4\nadd B --body 4\nfight start\nattack A B",
        ),
    ] {
        let server = Server::with_game(game);
        server.script(cast).ok();
        for turn in 0..5 {
            let drawn = server.revision("test");
            server.script("note tea\nroll d6\nbookmark tea").ok();
            let next = |id: &str| press(&server, "next", drawn, "turn", &format!("{id}{turn}"));
            let landed = format!("x-longbox-revision: {}", drawn + 4);
            assert_has(&next("first"), &[" 200 ", &landed]);
            assert_has(&next("late"), &[" 409 ", "the turn has already moved on"]);
            assert_has(&next("first"), &[" 200 ", &landed]);
            assert_eq!(server.revision("test"), drawn + 4);
        }
    }
}

#[test]
fn a_press_is_overtaken_only_by_what_it_rests_on() {
    let server = Server::with_game("forgotten-futures");
    server
        .script("add A --body 4\nadd B --body 4\nadd C --body 4")
        .ok();
    let late = |response: String, why: &str| assert_has(&response, &[" 409 ", "Too late", why]);
    let counts = |response: String| assert_has(&response, &[" 200 ", "x-longbox-revision"]);
    counts(press(&server, "fight+start", 3, "fight", "a"));
    late(press(&server, "fight+start", 3, "fight", "b"), "begun");
    // All declare at once.
    counts(press(&server, "attack+A+C", 5, "character-1", "c"));
    counts(press(&server, "attack+B+A", 5, "character-2", "d"));
    late(press(&server, "pass+A", 5, "character-1", "e"), "character");
    late(press(&server, "undo", 6, "log", "f"), "logged first");
    late(press(&server, "next", 99, "turn", "g"), "moved on");
    counts(press(&server, "next", 5, "turn", "h"));
    server.script("expect revision 8").ok();
}

#[test]
fn a_characters_own_next_is_late_once_the_referee_has_ended_their_turn() {
    let server = Server::with_game("faserip");
    server.script("add A\nadd B\ninit A 9\ninit B 3\nnext").ok();
    assert_has(
        &press(&server, "next", 5, "character-1", "a"),
        &[" 409 ", "moved on for that character"],
    );
    server.script("expect turn B").ok();
}

#[test]
fn an_answer_is_not_overtaken_by_another_prompts() {
    let server = Server::with_cast();
    server
        .script("attack Thug1 Stalker --dice 19\nattack Thug2 Ironclad --dice 19 --force")
        .ok();
    let take = |prompt: u32, id| {
        let (line, premise) = (
            format!("take+--prompt+{prompt}"),
            format!("prompt-{prompt}"),
        );
        press(&server, &line, 6, &premise, id)
    };
    assert_has(&take(1, "a"), &[" 200 "]);
    assert_has(&take(2, "b"), &[" 200 "]);
    assert_has(&take(1, "c"), &[" 409 ", "has been answered"]);
}

#[test]
fn unknown_paths_are_not_found_and_unknown_methods_are_unimplemented() {
    let server = Server::with_campaign();
    for path in [
        "/nope",
        "/health",
        "/t/test/nope",
        "//other.example/",
        "/\\other.example/",
    ] {
        assert_has(
            &server.http(path, &[], ""),
            &[" 404 ", "no such page", "default-src 'none'"],
        );
    }
    for (path, to) in [
        ("/t/test/", "/t/test"),
        ("/t/test/overlay/?seat=1", "/t/test/overlay?seat=1"),
    ] {
        assert_has(
            &server.http(path, &[], ""),
            &[" 308 ", &format!("location: {to}\r\n")],
        );
    }
    for kind in ["application/grpc", "application/grpc-web+proto"] {
        assert_has(
            &server.http(
                "/longbox.v2.Later/Call",
                &[&format!("content-type: {kind}")],
                "x",
            ),
            &[" 200 ", "grpc-status: 12"],
        );
    }
}

#[test]
fn a_simulation_from_the_page_stops_at_the_time_limit_or_when_its_caller_leaves() {
    let mut server = Server::with_campaign();
    // Far too hardy for 100,000 fights to be over in seconds.
    let figures = "--ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 900 --htk 900 --count 10";
    server
        .script(&format!(
            "add Hero {figures}\nadd Foe --side villains {figures}"
        ))
        .ok();
    let form = "line=simulate+--fights+100000&id=a";
    let cookie = format!("cookie: longbox={ADMIN}");
    let has_running = |server: &Server, count: u32| {
        let metrics = server.http("/metrics", &[&format!("authorization: Bearer {ADMIN}")], "");
        metrics.contains(&format!("longbox_streams_open {count}\n"))
    };

    server.restart_with(&["--call-timeout", "1h"]);
    let mut caller = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let headers = format!("{cookie}\r\n{OWN}\r\ncontent-type: application/x-www-form-urlencoded");
    let length = form.len();
    write!(
        caller,
        "POST /t/test/line HTTP/1.1\r\n{headers}\r\ncontent-length: {length}\r\n\r\n{form}"
    )
    .unwrap();
    wait_until("it runs", || has_running(&server, 1));
    drop(caller);
    wait_until("it stops", || has_running(&server, 0));

    server.restart_with(&["--call-timeout", "500ms"]);
    assert_has(
        &server.http("/t/test/line", &[&cookie, OWN], form),
        &[" 504 ", "more than 0.5 seconds"],
    );
    assert!(has_running(&server, 0));
}
