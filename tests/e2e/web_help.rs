//! The manual, as the server shows it.

use std::collections::{BTreeMap, BTreeSet};

use scraper::{Html, Selector};

use crate::harness::*;

fn values(page: &Html, selector: &str, attribute: &str) -> Vec<String> {
    let selector = Selector::parse(selector).unwrap();
    let found = page.select(&selector).filter_map(|it| it.attr(attribute));
    found.map(str::to_owned).collect()
}

#[track_caller]
fn get(server: &Server, path: &str, headers: &[&str]) -> Html {
    let reply = server.http(path, headers, "");
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    assert!(head.contains(" 200 "), "{path}: {head}");
    assert_has(head, &["content-security-policy: default-src 'none'"]);
    Html::parse_document(body)
}

/// Every page that can be reached from the contents, with no seat.
fn crawl(server: &Server) -> BTreeMap<String, Html> {
    let (mut unread, mut pages) = (vec!["/help".to_owned()], BTreeMap::new());
    while let Some(link) = unread.pop() {
        let path = link.split('#').next().unwrap();
        if !pages.contains_key(path) {
            let page = get(server, path, &[]);
            unread.extend(values(&page, "a[href^='/help']", "href"));
            pages.insert(path.to_owned(), page);
        }
    }
    pages
}

fn leads_somewhere(link: &str, pages: &BTreeMap<String, Html>) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let has_anchor = |page| values(page, "[id]", "id").iter().any(|id| id == anchor);
    (pages.get(path)).is_some_and(|page| anchor.is_empty() || has_anchor(page))
}

#[test]
fn help_has_every_page_for_players_referees_and_hosts() {
    let pages = crawl(&Server::start());
    let index = include_str!("../../docs/README.md");
    let (theirs, _) = index.split_once("\n## Writing tools").unwrap();
    let listed =
        (theirs.split("](").skip(1)).filter_map(|rest| rest.split(')').next()?.strip_suffix(".md"));
    let mut wanted = Vec::from_iter(listed.map(|page| format!("/help/{page}")));
    for game in longbox_server::games() {
        let folder = format!("{}/../docs/{}", env!("CARGO_MANIFEST_DIR"), game.id);
        for file in std::fs::read_dir(folder).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            wanted.push(format!(
                "/help/{}/{}",
                game.id,
                name.trim_end_matches(".md")
            ));
        }
    }
    assert!(wanted.contains(&"/help/tutorial".to_owned()));
    wanted.retain(|path| !pages.contains_key(path));
    assert_eq!(wanted, [""; 0], "add them to docs/lib.rs");
}

#[test]
fn each_link_and_picture_in_help_is_on_the_server() {
    let server = Server::start();
    let (pages, mut pictures) = (crawl(&server), BTreeSet::new());
    for (path, page) in &pages {
        for link in values(page, "main a", "href") {
            let whole = if link.starts_with('#') {
                format!("{path}{link}")
            } else {
                link
            };
            assert!(leads_somewhere(&whole, &pages), "{path}: {whole}");
        }
        assert_eq!(
            values(page, "img:not([src])", "alt"),
            [""; 0],
            "add them to docs/lib.rs"
        );
        pictures.extend(values(page, "img", "src"));
    }
    assert!(pictures.contains("/help/web-table.png"));
    for picture in pictures {
        let file = picture.replace("/help", concat!(env!("CARGO_MANIFEST_DIR"), "/../docs"));
        let reply = server.http_bytes(&picture, &[], "");
        assert_has(
            &String::from_utf8_lossy(&reply),
            &["content-type: image/png"],
        );
        assert!(reply.ends_with(&std::fs::read(file).unwrap()), "{picture}");
    }
}

#[test]
fn help_draws_markdown_and_leaves_out_what_the_server_lacks() {
    let server = Server::start();
    let read = |path| server.http(path, &[], "");
    assert_has(
        &read("/help/golden-heroes/powers"),
        &[
            "<title>Golden Heroes: the powers</title>",
            "<tr><th>Power</th>",
            "<td>Grade 1: DC 4<br>Grade 2: DC 3",
            r#"<a href="/help/golden-heroes#rule-reference">rule reference</a>"#,
        ],
    );
    assert_has(
        &read("/help/storage"),
        &["<code>pictures/&lt;log id&gt;/&lt;hash&gt;</code>"],
    );
    assert_has(&read("/help"), &[">Architecture</span>"]);
    assert_has(
        &read("/help/architecture"),
        &[" 404 ", "There is no such page."],
    );
}

#[test]
fn each_screen_links_to_its_own_help() {
    let server = Server::with_cast();
    let pages = crawl(&server);
    let referee = format!("cookie: longbox={}", server.invite(&["Gwen", "--referee"]));
    let player = format!(
        "cookie: longbox={}",
        server.invite(&["Ann", "--plays", "Stalker"])
    );
    for (seat, screen, topic) in [
        (&player, "", "player-guide"),
        (&referee, "", "web-table"),
        (&referee, "/cast", "scenes"),
        (&referee, "/people", "web-affairs#invitations"),
        (&referee, "/roster", "web-affairs#rosters"),
        (&referee, "/settings", "web-affairs#the-other-screens"),
        (&player, "/new", "web-characters#making-a-character"),
        (&player, "/downtime", "web-characters#between-fights"),
        (&player, "/sheet/1", "web-characters#the-sheet"),
        (&player, "/notes", "story#notes"),
        (&player, "/history", "web-affairs#the-other-screens"),
        (&player, "/history/recap", "story#recaps"),
        (&player, "/records", "audit"),
        (&player, "/records/audit", "audit#what-an-audit-checks"),
    ] {
        let page = get(&server, &format!("/t/test{screen}"), &[seat]);
        let own = format!("/help/{topic}");
        assert!(leads_somewhere(&own, &pages), "{own}");
        assert_eq!(
            values(&page, ".help", "href")[..3],
            [&own, "/help/golden-heroes", "/help/glossary"]
        );
    }
    let cast = get(&server, "/t/test/cast", &[&referee]);
    assert!(leads_somewhere(
        &values(&cast, "#fair-fight .help", "href")[0],
        &pages
    ));
    let front = values(&get(&server, "/", &[]), "a[href^='/help']", "href");
    assert_eq!(front, ["/help/tutorial", "/help/player-guide", "/help"]);
}
