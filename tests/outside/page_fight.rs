//! The fight's screen: on a phone, for its referee, by keyboard, and on a stream.

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::key::Key;

use crate::browser::{Browser, invitation, revision};
use crate::engines::Engine;
use crate::eventually;
use crate::harness::*;

const LONG_NAME: &str = "Professor Hieronymus Featherstonehaugh";

#[tokio::test]
async fn a_phone_shows_what_to_do_what_happened_and_how_one_is_without_scrolling() {
    let server = Server::with_campaign();
    let five_tracks = "--power energy-attack:1 --power magic:1 --power psi:1";
    server
        .script(&format!(
            "add Thug --template thug --count 13
            add \"{LONG_NAME}\" --ego 9 --strength 9 --dexterity 12 --vigour 9 --htc 40 --htk 40 {five_tracks}
            fight start --dice 1,10"
        ))
        .ok();
    let phone = Browser::start_in(Engine::Phone).await;
    phone
        .page
        .goto(&invitation(
            &server,
            &server.url,
            &["Ann", "--plays", LONG_NAME],
        ))
        .await
        .unwrap();
    phone.shows(".turn-of", "Waiting for Thug1").await;

    server.script("damage Thug13 --htk 60").ok();
    phone.shows("#latest .felled", "dead").await;
    server.script("attack Thug1 Professor --dice 19").ok();
    phone.shows("#latest", "Thug1 punches").await;
    assert_eq!(
        phone
            .run("return String(document.querySelectorAll('.own .track').length)")
            .await,
        "5"
    );
    for part in ["#latest", ".own .track", ".prompt.mine .deed"] {
        assert!(phone.has_in_view(part).await, "{part}");
    }
    // Those odds would give away the thug's sheet.
    phone.lacks(".prompt [data-line^='odds']").await;
    phone.inspect().await;
}

#[tokio::test]
async fn a_referee_acts_as_anyone_who_may_with_modifiers_odds_and_real_dice() {
    let server = Server::with_cast();
    server.script("fight start --dice 1,10").ok();
    let referee = Browser::open(&invitation(&server, &server.url, &["Gwen", "--referee"])).await;
    referee.tap_in(".tabs", "Thug2").await;
    referee.shows("#actor-title", "Thug2 can").await;
    referee.tap_in(".actor .links", "attack…").await;
    referee.fill("form", "target", "Stalker").await;
    referee.fill("form", "with", "fist").await;
    referee.tap("behind").await;
    referee.tap("Odds first").await;
    referee.shows("dialog [data-answer]", "%").await;
    referee.inspect().await;

    referee.tap("Real dice").await;
    referee.fill("form", "dice", "19").await;
    referee.tap("Do it").await;
    referee.shows(".entry .detail", "behind 2").await;
    referee.tap_in(".prompt", "Odds").await;
    referee.shows("#reply", "dodge").await;
    referee.tap_in(".prompt", "take").await;
    referee.lacks("#reply > *").await;

    // The blow and its answer go together.
    referee.shows(".undo", "Thug2 punches Stalker").await;
    let answered = revision(&server);
    referee.tap_in(".running", "Undo").await;
    referee
        .shows(&format!("#r{}.undone ", answered - 1), "punches")
        .await;
    referee
        .shows(&format!("#r{answered}.undone"), "takes")
        .await;

    referee.tap_in(".tools", "volley").await;
    referee.tap_in("#field-attackers", "Every Thug").await;
    referee.click("#field-targets [value=Stalker]").await;
    referee.tap("Do it").await;
    referee.shows(&format!("#r{}", answered + 2), "Thug1").await;
    referee.inspect().await;
}

impl Browser {
    async fn key(&self, key: Key) {
        let value = char::from(key);
        let keys = KeyActions::new("keyboard".to_owned())
            .then(KeyAction::Down { value })
            .then(KeyAction::Up { value });
        self.page.perform_actions(keys).await.unwrap();
    }

    /// Tabs until the focus is on what `selector` picks, and presses Enter once that will count.
    async fn key_to(&self, selector: &str) {
        let is_there = format!("return String(document.activeElement.matches({selector:?}))");
        let is_ready = "return String(!document.activeElement.closest('.settling, .pressed'))";
        let step = async || {
            if self.run(&is_there).await != "true" {
                self.key(Key::Tab).await;
                return "elsewhere".to_owned();
            }
            self.run(is_ready).await
        };
        self.shows(selector, "").await;
        eventually(selector, step, |seen| seen == "true").await;
        self.key(Key::Enter).await;
    }
}

#[tokio::test]
async fn a_fight_is_played_by_keyboard_alone() {
    let server = Server::with_game("faserip");
    server.script("add Halo --side heroes --ranks ex,gd,gd,gd,ty,ty,ty\nadd Brick --side villains --ranks ex,gd,gd,gd,ty,ty,ty").ok();
    let referee = Browser::open(&invitation(&server, &server.url, &["Gwen", "--referee"])).await;
    let steps = [
        "[data-line='fight start']",
        ".actor [data-line^='attack']",
        ".prompt [data-line^='take']",
        ".running [data-line='next']",
        ".running .undo",
        "[data-line='fight end']",
    ];
    for step in steps {
        let before = revision(&server);
        referee.key_to(step).await;
        referee.reaches(before + 1).await;
    }
    referee.shows(".round", "No fight").await;
    assert_has(&server.longbox(&["log"]).ok(), &["attacks", "takes back"]);
}

#[tokio::test]
async fn seven_overlays_follow_play_and_go_blank_when_their_seat_is_revoked() {
    let server = Server::with_cast();
    let link = invitation(&server, &server.url, &["Stream", "--spectator"]) + "/overlay";
    let browser = Browser::open(&link).await;
    let first = browser.page.window().await.unwrap();
    for _ in 0..6 {
        browser.open_another(&link).await;
        browser.shows("[data-overlay] .order", "Stalker").await;
    }
    server.script("say hello").ok();
    browser.shows("#entries", "hello").await;
    browser.switch_to(&first).await;
    browser.shows("#entries", "hello").await;

    server.longbox(&["revoke", "Stream"]).ok();
    let address = browser.page.current_url().await.unwrap().to_string();
    for afresh in [None, Some(address), Some(link)] {
        if let Some(link) = afresh {
            browser.page.goto(&link).await.unwrap();
        }
        browser.lacks("body > :not(.unseen, dialog)").await;
        let background = "return getComputedStyle(document.documentElement).backgroundColor";
        assert_eq!(browser.run(background).await, "rgba(0, 0, 0, 0)");
    }
}
