//! Getting in, and the front page, over plain HTTP.

use std::io::Read;

use crate::harness::*;

/// The token in the first cookie that an answer sets.
fn kept(answer: &Answer) -> String {
    let cookie = answer.header("set-cookie").unwrap();
    cookie.split(['=', ';']).nth(1).unwrap().to_owned()
}

fn all_that_it_printed(mut server: Server) -> String {
    server.kill();
    let mut printed = String::new();
    server.stdout.read_to_string(&mut printed).unwrap();
    printed
}

fn campaigns(server: &Server) -> Vec<String> {
    let front = server.tab(ADMIN).get("/").ok();
    front.attributes("[data-campaign]", "data-campaign")
}

#[test]
fn a_service_prints_no_way_in() {
    assert_eq!(all_that_it_printed(Server::start()), "");
}

#[cfg(target_os = "linux")]
#[test]
fn the_link_that_is_opened_buys_a_cookie_that_outlasts_a_restart_and_is_no_good_to_the_api() {
    // The launcher writes the link down, and opens nothing.
    let launcher = r#"mkdir -p bin; printf '#!/bin/sh\necho "$1" >opened\n' >bin/xdg-open; chmod +x bin/xdg-open; PATH=$PWD/bin exec "$@""#;
    let mut server = Server::start_in(launcher, &["--open"]);
    let opened = || std::fs::read_to_string(server.home.path().join("opened")).unwrap_or_default();
    wait_until("a browser is opened", || opened().ends_with('\n'));
    let link = opened();
    let key = link
        .trim()
        .strip_prefix(&format!("{}/#", server.url))
        .unwrap();

    let cookie = kept(&server.tab("").post("/session/seat", &[("token", key)]).ok());
    assert!(![key, ADMIN].contains(&cookie.as_str()));
    let pasted = server.tab("").post("/session/seat", &[("token", ADMIN)]);
    assert_eq!(kept(&pasted), cookie);
    (server.tab(key).get("/backup")).refused(401, &["not signed in as the server’s admin"]);
    for token in [key, &cookie] {
        let refusal = server.longbox_as(token, &["campaign", "list"]).fails(1);
        assert_has(&refusal, &["not one of this server's"]);
        assert!(!server.log().contains(token));
    }

    server.restart();
    let front = server.tab(&cookie).get("/").ok();
    assert_has(
        &front.plain_text(),
        &["Start your first campaign", "Golden Heroes"],
    );
    (server.tab("").post("/session/seat", &[("token", key)]))
        .refused(401, &["not one of this server's"]);
}

#[test]
fn sharing_says_what_it_exposes_and_puts_its_address_in_invitations() {
    // The address is only ever printed.
    let server = Server::start_with(&["--share", "--share-address", "192.168.7.7"]);
    let port = server
        .url
        .strip_prefix("http://0.0.0.0:")
        .unwrap()
        .to_owned();
    let shared = format!("http://192.168.7.7:{port}");
    let mut admin = server.tab(ADMIN);
    (admin.post("/campaigns", &[("campaign", "test"), ("game", "faserip")])).ok();
    for (name, origin, expected) in [
        ("Ann", "http://localhost:7420", shared.as_str()),
        ("Bob", "http://[::1]:7420", &shared),
        ("Cy", "https://club.example", "https://club.example"),
    ] {
        admin.headers[1] = format!("origin: {origin}");
        let card = admin
            .post(
                "/t/test/people/invite",
                &[("name", name), ("role", "player")],
            )
            .ok();
        let link = card.texts("textarea").concat();
        assert!(link.starts_with(&format!("{expected}/#lbx_")), "{link}");
        assert!(!card.plain_text().contains("only on this computer"));
    }
    let printed = all_that_it_printed(server);
    assert_has(&printed, &[&shared, "Any device", "Nothing is encrypted"]);
    assert!(
        !printed.contains("/#") && !printed.contains("whole internet"),
        "{printed}"
    );
}

#[test]
fn a_campaign_made_here_holds_claims_and_a_retry_makes_no_second() {
    let server = Server::start();
    let admin = server.tab(ADMIN);
    let form = [
        ("id", "once"),
        ("campaign", "Night <b>Watch"),
        ("game", "golden-heroes"),
    ];
    for _ in 0..2 {
        let made = admin.post("/campaigns", &form).ok();
        let next = made.header("x-longbox-next").unwrap();
        assert_eq!(next, "/t/Night%20%3Cb%3EWatch/people?seat=0");
        assert_has(&admin.get(next).ok().plain_text(), &["Invite someone"]);
    }
    server.script("expect revision 2").ok();
    let settings = admin.get("/t/Night%20%3Cb%3EWatch/settings").ok();
    assert_eq!(
        settings.texts("[data-setting=player-claims] [selected]"),
        ["ask"]
    );
    assert_eq!(admin.get("/").texts("#campaigns a"), ["Night <b>Watch"]);

    for (name, why) in [
        ("night <B>watch", "already a campaign"),
        ("@1", "cannot start with"),
    ] {
        let refusal = admin.post("/campaigns", &[("campaign", name), ("game", "faserip")]);
        assert_has(&refusal.source(), &[why]);
        assert_eq!(refusal.field(), "campaign");
    }
    (admin.post("/campaigns", &[("campaign", "Other"), ("game", "chess")]))
        .refused(400, &["chess"]);
    assert_eq!(campaigns(&server).len(), 1);
}

#[test]
fn a_campaign_is_forked_retired_and_reopened() {
    let server = Server::with_cast();
    let admin = server.tab(ADMIN);
    let fork = |through| {
        admin.post(
            "/campaigns/fork",
            &[
                ("from", "test"),
                ("campaign", "what if"),
                ("through", through),
            ],
        )
    };
    assert_eq!(fork("9").refused(400, &["from 1 to 4"]).field(), "through");
    fork("2").ok();
    let cast = server
        .longbox(&["characters", "--campaign", "what if"])
        .ok();
    assert!(
        cast.contains("Stalker") && !cast.contains("Ironclad"),
        "{cast}"
    );

    let badges = || admin.get("/").texts("[data-campaign=test] .badge");
    admin
        .post(
            "/campaigns/retire",
            &[("campaign", "test"), ("reopen", "false")],
        )
        .ok();
    assert_eq!(badges(), ["retired"]);
    assert_eq!(campaigns(&server), ["what if", "test"]);
    (admin.post("/t/test/records/cut", &[("text", "late")]))
        .refused(400, &["is retired", "front page"]);
    admin
        .post(
            "/campaigns/retire",
            &[("campaign", "test"), ("reopen", "true")],
        )
        .ok();
    assert_eq!(badges(), [""; 0]);
    (admin.post("/campaigns/retire", &[("campaign", "lost")]))
        .refused(404, &["no campaign called", "Reload"]);
}

#[test]
fn an_archive_is_imported_whole_or_not_at_all_and_within_the_stated_limit() {
    let source = Server::with_cast();
    let archive = source.tab(ADMIN).get("/t/test/records/export").ok().body;
    let server = Server::start_with(&["--max-archive-mib", "1"]);
    let admin = server.tab(ADMIN);
    assert_has(&admin.get("/").plain_text(), &["of at most 1 MiB"]);

    let import = |file: &[u8]| admin.upload("/campaigns/import", &[("campaign", "copy")], file);
    let cut_off = import(&archive[..archive.len() / 2]);
    assert_eq!(
        cut_off
            .refused(400, &["archive is refused", "Nothing was imported"])
            .field(),
        "archive"
    );
    let stated = [("campaign", "copy"), ("size", "1048577")];
    (admin.upload("/campaigns/import", &stated, b"")).refused(400, &["at most 1 MiB"]);
    assert_eq!(campaigns(&server), [""; 0]);

    import(&archive).ok();
    server.script("expect Stalker htc 50").ok();
    // It is refused by its name long before it has all been sent.
    assert_eq!(
        import(&vec![b' '; 1 << 20])
            .refused(400, &["already a campaign"])
            .field(),
        "campaign"
    );
}

#[test]
fn a_downloaded_backup_restores() {
    let server = Server::with_cast();
    let backup = server.tab(ADMIN).get("/backup").ok();
    assert_has(
        &backup.head,
        &["attachment; filename*=UTF-8''longbox.backup"],
    );
    server.save("saved.backup", backup.body);
    let restored = server
        .offline(&["restore", "saved.backup", "--data", "other"])
        .ok();
    assert_has(&restored, &["test"]);
}

#[test]
fn only_the_admin_sees_or_changes_the_servers_campaigns() {
    let mut server = Server::start_with(&["--demo"]);
    let mut lines = std::io::BufRead::lines(&mut server.stdout).map(Result::unwrap);
    let link = lines.find(|line| line.contains("/#")).unwrap();
    let guest = link.split_once("/#").unwrap().1;
    server
        .longbox(&["campaign", "new", "private", "--game", "faserip"])
        .ok();
    let referee = server.invite(&["Rex", "--referee"]);
    let form = [("campaign", "demo"), ("from", "demo"), ("game", "faserip")];
    for token in ["", guest, &referee] {
        let tab = server.tab(token);
        assert!(!tab.get("/").ok().source().contains("private"));
        let posts = ["/campaigns", "/campaigns/fork", "/campaigns/retire"]
            .map(|path| tab.post(path, &form));
        for answer in posts.into_iter().chain([
            tab.upload("/campaigns/import", &form, b""),
            tab.get("/backup"),
        ]) {
            answer.refused(401, &["not signed in as the server’s admin"]);
        }
    }
    let from_elsewhere = server.http(
        "/campaigns/retire",
        &[&format!("cookie: longbox={ADMIN}")],
        "id=a&campaign=demo",
    );
    assert_has(&from_elsewhere, &[" 403 ", "did not come from the table"]);
}

#[test]
fn a_pasted_link_seats_a_player_who_then_finds_their_table_until_it_is_revoked() {
    let server = Server::start();
    server
        .longbox(&["campaign", "new", "Zoë; etc", "--game", "faserip"])
        .ok();
    let token = server.invite(&["Ann"]);
    let mut tab = server.tab("");
    for link in [
        format!(" {}/#{token} ", server.url),
        format!("{}/#{token}/overlay", server.url),
    ] {
        let seated = tab.post("/session/seat", &[("token", &link)]).ok();
        assert_eq!(kept(&seated), token);
        assert_has(
            &seated.head,
            &["longbox-table-Zo%C3%AB%3B%20etc=1; HttpOnly; SameSite=Lax; Path=/;"],
        );
    }

    tab.headers[0] = "cookie: longbox-table-Zo%C3%AB%3B%20etc=1".to_owned();
    let pieces = tab.get("/").attributes("#seats [data-load]", "data-load");
    assert_eq!(pieces, ["/t/Zo%C3%AB%3B%20etc/held"]);
    tab.headers[0] += &format!("; longbox-seat-1={token}");
    let held = tab.get(&pieces[0]).ok();
    assert_eq!(held.texts("a"), ["Zoë; etc, as Ann"]);
    assert_eq!(held.header("set-cookie"), None);

    server.longbox(&["revoke", "Ann"]).ok();
    let held = tab.get(&pieces[0]).ok();
    assert_eq!(held.source(), "");
    assert_has(
        held.header("set-cookie").unwrap(),
        &["longbox-table-Zo%C3%AB%3B%20etc=;", "Max-Age=0"],
    );
}
