//! The map, by mouse and by keyboard.

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::key::Key;

use crate::browser::{Browser, invitation, revision};
use crate::harness::*;

/// Presses the mouse at the first of some points of the map, and lets go at the last.
async fn stroke(browser: &Browser, points: &[(u32, u32)]) {
    let button = MOUSE_BUTTON_LEFT;
    let mut mouse = MouseActions::new("mouse".to_owned());
    for (place, (x, y)) in points.iter().enumerate() {
        let script = format!(
            "const at = new DOMPoint({x}00, {y}00).matrixTransform(document.querySelector('#map svg').getScreenCTM());
            return `${{Math.round(at.x)}} ${{Math.round(at.y)}}`"
        );
        let on_screen = browser.run(&script).await;
        let (x, y) = on_screen.split_once(' ').unwrap();
        mouse = mouse.then(PointerAction::MoveTo {
            duration: None,
            x: x.parse().unwrap(),
            y: y.parse().unwrap(),
        });
        if place == 0 {
            mouse = mouse.then(PointerAction::Down { button });
        }
    }
    let stroke = mouse.then(PointerAction::Up { button });
    browser.page.perform_actions(stroke).await.unwrap();
}

/// Presses a button, and waits for the board that follows.
async fn confirm(server: &Server, browser: &Browser, line: &str) {
    let next = revision(server) + 1;
    browser
        .click(&format!(":is(#reply, .new-map) [data-line='{line}']"))
        .await;
    browser.reaches(next).await;
}

#[tokio::test]
async fn a_referee_lays_out_a_map_and_a_player_crosses_it_without_typing() {
    let server = Server::with_cast();
    let referee = Browser::open(&invitation(&server, &server.url, &["Gwen", "--referee"])).await;
    referee.click(".new-map summary").await;
    confirm(&server, &referee, "map new").await;
    stroke(&referee, &[(5, 5)]).await;
    confirm(&server, &referee, "place Stalker 5,5").await;
    stroke(&referee, &[(15, 5)]).await;
    confirm(&server, &referee, "place Thug1 15,5").await;
    referee.click("[data-tool='build']").await;
    stroke(&referee, &[(10, 2)]).await;
    stroke(&referee, &[(10, 8)]).await;
    confirm(&server, &referee, "wall 10,2 10,8 --kind door").await;
    drop(referee);

    let ann = invitation(&server, &server.url, &["Ann", "--plays", "Stalker"]);
    let player = Browser::open(&ann).await;
    stroke(&player, &[(5, 5), (7, 5), (9, 5)]).await;
    player.shows("#reply .deed", "5,5 → 9,5: 4 m").await;
    server.script("expect Stalker position 5,5").ok();
    confirm(&server, &player, "move Stalker --to 9,5").await;
    stroke(&player, &[(10, 7)]).await;
    confirm(&server, &player, "door open 1").await;
    let at_the_door = revision(&server);

    // Two squares of 2 m, on a map whose zoom outlasts the move.
    let view = "return document.querySelector('#map svg').getAttribute('viewBox')";
    let fitted = player.run(view).await;
    player
        .press("#map svg", &format!("+{0}{0}{1}", Key::Right, Key::Enter))
        .await;
    player.shows("#reply .deed:focus", "9,5 → 13,5: 4 m").await;
    let zoomed = player.run(view).await;
    confirm(&server, &player, "move Stalker --to 13,5").await;
    assert_ne!(zoomed, fitted);
    assert_eq!(player.run(view).await, zoomed);

    stroke(&player, &[(15, 5)]).await;
    player.shows("#reply .map-actions", "Distance: 2 m").await;
    player.press("#moment", &Key::Left.to_string()).await;
    player.shows("#when", &format!("#{at_the_door}")).await;
    player
        .shows("#map [data-name='Stalker'][data-x='900']", "")
        .await;
    player.click("#now").await;
    confirm(&server, &player, "attack Stalker Thug1 --with fist").await;
    player.shows("#entries", "Stalker punches Thug1").await;
}
