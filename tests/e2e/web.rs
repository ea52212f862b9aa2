//! The web table's guards, over plain HTTP. What needs a browser is in `outside`.

use std::io::BufRead;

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
        ("demo", "Kestrel can"),
        ("demo-futures", "Bosun can"),
        ("demo-faserip", "Iron Wren can"),
        ("private", " 401 "),
    ] {
        assert_has(
            &server.http(&format!("/t/{campaign}"), &[&cookie], ""),
            &[text],
        );
    }
    server.longbox_as(key, &["campaign", "list"]).fails(1);
}
