//! A secret identity is for its character's player and the referee, unless it is shared.

use base64::prelude::*;

use crate::harness::*;

const IDENTITY: &str = "Ada Pell";

/// Everything that a seat can read about Hero, by every way out.
async fn haul(server: &Server, token: &str, field: &str) -> String {
    let api = server.api_as(token);
    let head = api.get("revision").await.parse().unwrap();
    let mut haul = format!(
        "{:?}{:?}",
        api.log().await,
        api.subscribe(0).await.through(head).await
    );
    for line in [
        "sheet Hero".to_owned(),
        format!("get Hero {field}"),
        format!("why Hero {field}"),
    ] {
        haul += &format!("{:?}", api.try_line(&line, "").await);
    }
    haul += &server.longbox_as(token, &["roster", "export"]).ok();
    let archive = server.longbox_as(token, &["export"]).ok();
    let sealed = archive
        .split('"')
        .filter_map(|text| BASE64_STANDARD.decode(text).ok());
    haul.extend(sealed.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()));
    haul + &archive
}

/// `write` gives Hero the identity, in `field`; `rewrite` is any later change to their sheet.
async fn check(game: &str, flags: &str, write: &str, field: &str, rewrite: &str) {
    let server = Server::with_game(game);
    let (admin, cast) = (server.api(), ["Hero", "Pal"]);
    for name in cast {
        admin
            .run(&format!("add {name} --side heroes {flags}"))
            .await;
    }
    let [own, pal] = cast.map(|name| server.invite(&[name, "--plays", name]));
    admin.run(write).await;
    let rewritten = admin.run(rewrite).await.revision;
    for line in [
        &format!("reveal {rewritten}"),
        "setting open-table on",
        write,
        "undo",
        rewrite,
    ] {
        admin.run(line).await;
    }
    let get = format!("Hero {field}");
    assert!(admin.get(&get).await.contains(IDENTITY));
    assert!(server.api_as(&own).get(&get).await.contains(IDENTITY));
    assert!(!haul(&server, &pal, field).await.contains(IDENTITY));

    let (own, pal) = (server.api_as(&own), server.api_as(&pal));
    assert_eq!(pal.refusal("identity share Hero").await, "NOT_ALLOWED");
    own.run("identity share Hero").await;
    assert!(pal.get(&get).await.contains(IDENTITY));
    own.run("identity hide Hero").await;
    assert!(!format!("{:?}", pal.try_line("sheet Hero", "").await).contains(IDENTITY));
    server.longbox(&["audit"]).ok();
}

#[tokio::test]
async fn in_golden_heroes() {
    let write = "hero describe Hero secret-identity Ada Pell";
    check(
        "golden-heroes",
        "--template thug",
        write,
        "about-secret-identity",
        "set Hero ego 9",
    )
    .await;
}

#[tokio::test]
async fn in_forgotten_futures() {
    let write = "describe Hero real-name Ada Pell";
    check(
        "forgotten-futures",
        "",
        write,
        "about-real-name",
        "set Hero body 5",
    )
    .await;
}

#[tokio::test]
async fn in_the_notes_where_a_roster_puts_it() {
    let write = "set Hero notes Tall; Identity: Ada Pell";
    check("faserip", "", write, "notes", "set Hero agility gd").await;
}
