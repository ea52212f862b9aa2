//! Pictures on PostgreSQL, and in a browser.

use fantoccini::Locator;

use crate::browser::{Browser, invitation};
use crate::harness::*;
use crate::postgres::Postgres;

#[tokio::test]
async fn they_survive_on_postgresql() {
    let (first, second) = (Postgres::start(), Postgres::start());
    assert_pictures_survive(&["--database", &first.url], &["--database", &second.url]).await;
}

/// Chooses a file in a form, and sends it.
async fn send(server: &Server, browser: &Browser, purpose: &str, file: &str) {
    let form = format!("[data-key='upload {purpose}']");
    let chooser = format!("{form} [type='file']");
    let chooser = browser.page.find(Locator::Css(&chooser)).await.unwrap();
    let path = server.home.path().join(file);
    chooser.send_keys(path.to_str().unwrap()).await.unwrap();
    browser.click(&format!("{form} button")).await;
}

/// The size at which the browser can draw the first picture that a selector finds.
async fn drawn_size(browser: &Browser, selector: &str) -> String {
    browser.shows(selector, "").await;
    let script = format!(
        "const [found, picture] = [document.querySelector('{selector}'), new Image()];
        picture.src = found.getAttribute('href') ?? found.src;
        return picture.decode().then(() => `${{picture.width}}x${{picture.height}}`)"
    );
    browser.run(&script).await
}

#[tokio::test]
async fn a_referee_imports_a_map_and_a_player_picks_a_portrait() {
    let server = Server::with_cast();
    server.save("notes.txt", "not a map");
    server.save("lock-up.dd2vtt", include_str!("../maps/lock-up.dd2vtt"));
    server.save("face.png", png(1));
    let referee = Browser::open(&invitation(&server, &server.url, &["Gwen", "--referee"])).await;
    referee.click(".new-map summary").await;
    send(&server, &referee, "map", "notes.txt").await;
    referee.shows("#reply .refusal", "not a picture").await;
    send(&server, &referee, "map", "lock-up.dd2vtt").await;
    assert_eq!(drawn_size(&referee, "#map svg > image").await, "10x6");
    server.script("place Stalker 3,3").ok();

    let player = Browser::open(&invitation(
        &server,
        &server.url,
        &["Ann", "--plays", "Stalker"],
    ))
    .await;
    player.click(".order a[href*='/sheet/1']").await;
    player.click(".change-portrait summary").await;
    send(&server, &player, "portrait", "face.png").await;
    assert_eq!(drawn_size(&player, ".portrait").await, "6x4");
    assert_eq!(drawn_size(&referee, ".piece image").await, "6x4");
    player.click("[data-line^='portrait remove']").await;
    referee.lacks(".piece image").await;
}
