//! A button does its one thing once.

use crate::browser::{Browser, invitation, revision};
use crate::harness::*;
use crate::proxy::{Fault, Proxy};

const FASERIP_FIGHT: &str = "add Halo\nadd Brick\nadd Wren\ninit Halo 9\ninit Brick 5\ninit Wren 1";

/// Defines `tap`, which taps whatever is then where the middle of `selector` is now.
const FINGER: &str = r#"
    const [selector, done] = arguments;
    const aimedAt = document.querySelector(selector);
    aimedAt.scrollIntoView({ block: "center" });
    const { x, y, width, height } = aimedAt.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    const tap = () => void document.elementFromPoint(clientX, clientY).dispatchEvent(
        new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true, cancelable: true }),
    );
"#;

async fn with_finger_on(browser: &Browser, selector: &str, script: &str) {
    browser.shows(selector, "").await;
    browser.lacks(".settling, .pressed").await;
    let script = format!("{FINGER}{script}");
    let arguments = vec![selector.into()];
    browser
        .page
        .execute_async(&script, arguments)
        .await
        .unwrap();
}

/// Timed by the page, whose timers keep their order however loaded the machine is.
async fn double_tap_logs_one(server: &Server, browser: &Browser, selector: &str) {
    let before = revision(server);
    browser.reaches(before).await;
    let taps = "for (const ms of [150, 250, 700]) setTimeout(tap, ms); setTimeout(() => done(tap()), 1200); tap();";
    with_finger_on(browser, selector, taps).await;
    browser.reaches(before + 1).await;
    browser
        .lacks(".settling, .pressed, [aria-disabled=true], #outbox li")
        .await;
    assert_eq!(revision(server), before + 1, "{selector}");
}

async fn referee_at(server: &Server, origin: &str) -> Browser {
    Browser::open(&invitation(server, origin, &["Gwen", "--referee"])).await
}

#[tokio::test]
async fn a_double_tap_on_a_target_take_next_or_a_heros_roll_is_one_command() {
    let server = Server::with_cast();
    server.script("hero new Blaze").ok();
    let browser = Browser::open(&invitation(
        &server,
        &server.url,
        &["Ann", "--plays", "Blaze"],
    ))
    .await;
    browser.tap_in("main", "Go on making").await;
    double_tap_logs_one(&server, &browser, "[data-line='hero roll Blaze']").await;

    server.script("remove Blaze\nfight start --dice 10,1").ok();
    let referee = invitation(&server, &server.url, &["Gwen", "--referee"]);
    browser.page.goto(&referee).await.unwrap();
    browser
        .click("[data-key='attack Stalker TARGET --with fist'] summary")
        .await;
    let target = "[data-line='attack Stalker Thug1 --with fist']";
    double_tap_logs_one(&server, &browser, target).await;
    server
        .script("undo\nattack Stalker Ironclad --dice 19")
        .ok();
    double_tap_logs_one(&server, &browser, "[data-line^='take ']").await;
    double_tap_logs_one(&server, &browser, "[data-line='undo --action']").await;
}

#[tokio::test]
async fn on_a_phone_a_slow_second_tap_presses_nothing_and_a_later_one_counts() {
    let server = Server::with_game("faserip");
    server.script(FASERIP_FIGHT).ok();
    let link = invitation(&server, &server.url, &["Ann", "--plays", "Halo"]);
    let browser = Browser::open(&link).await;
    browser.page.set_window_size(390, 800).await.unwrap();
    double_tap_logs_one(&server, &browser, "[data-line^='move Halo']").await;
    server.script("expect turn Halo").ok();

    with_finger_on(&browser, "[data-line='next']", "done(tap());").await;
    browser.shows(".figure.acting", "Brick").await;
}

#[tokio::test]
async fn a_referees_next_ignores_a_double_tap_but_can_be_tapped_through_a_round() {
    let server = Server::with_game("faserip");
    server.script(FASERIP_FIGHT).ok();
    let browser = referee_at(&server, &server.url).await;
    let before = revision(&server);
    let taps = r##"
        const watcher = new MutationObserver(() => { watcher.disconnect(); setTimeout(() => done(tap()), 600); });
        watcher.observe(document.querySelector("#board"), { attributeFilter: ["data-turn"] });
        setTimeout(tap, 250);
        tap();
    "##;
    with_finger_on(&browser, ".running [data-line='next']", taps).await;
    browser.has_sent_all().await;
    assert_eq!(revision(&server), before + 2);
}

#[tokio::test]
async fn a_double_tap_on_improve_is_one_try() {
    let server = Server::with_game("forgotten-futures");
    server
        .script("add Janet --body 3 --mind 4 --soul 4 --skill marksman:6,athlete:4,scientist:6\naward Janet 40")
        .ok();
    let link = invitation(&server, &server.url, &["Ann", "--plays", "Janet"]);
    let browser = Browser::open(&link).await;
    browser.visit("Between fights").await;
    double_tap_logs_one(&server, &browser, "[data-line^='improve Janet']").await;
}

#[tokio::test]
async fn a_button_that_has_just_changed_under_the_finger_takes_no_tap_but_one_that_has_not_does() {
    let server = Server::with_game("faserip");
    server.script(FASERIP_FIGHT).ok();
    let browser = referee_at(&server, &server.url).await;
    let tap_on_next_board = r##"
        const watcher = new MutationObserver(() => { watcher.disconnect(); tap(); });
        watcher.observe(document.querySelector("#board"), { attributeFilter: ["data-drawn"] });
        done();
    "##;
    for (elsewhere, turn) in [("next", "Brick"), ("note tea", "Wren")] {
        with_finger_on(&browser, "[data-line='next']", tap_on_next_board).await;
        server.script(elsewhere).ok();
        browser.shows(".figure.acting", turn).await;
        browser.has_sent_all().await;
        server.script(&format!("expect turn {turn}")).ok();
    }
}

#[tokio::test]
async fn the_later_of_two_nexts_is_told_so_and_a_note_overtakes_nobody() {
    let server = Server::with_game("faserip");
    server.script(FASERIP_FIGHT).ok();
    let proxy = Proxy::before(&server);
    let referee = referee_at(&server, &proxy.url).await;
    let link = invitation(&server, &server.url, &["Ann", "--plays", "Halo"]);
    let player = Browser::open(&link).await;

    proxy.set("/line", Fault::Delay);
    referee.reaches(revision(&server)).await;
    referee.click(".running [data-line='next']").await;
    proxy.gets("line=next").await;
    player.click("[data-line='next']").await;
    player.shows(".figure.acting", "Brick").await;
    proxy.lift("/line");
    referee
        .shows("#reply", "Too late: the turn has already moved on")
        .await;
    server.script("expect turn Brick").ok();

    proxy.set("/line", Fault::Delay);
    referee.reaches(revision(&server)).await;
    referee.click(".running [data-line='next']").await;
    server.script("note tea\nroll d6").ok();
    // It stays spent on each new board, until it has its answer.
    referee.reaches(revision(&server)).await;
    referee
        .shows(".running [data-line='next'][aria-disabled='true']", "")
        .await;
    proxy.lift("/line");
    referee.shows(".figure.acting", "Wren").await;
}

#[tokio::test]
async fn an_answer_that_takes_an_argument_asks_for_it_and_keeps_what_is_picked() {
    let server = Server::with_cast();
    let browser = referee_at(&server, &server.url).await;
    server.script("attack Thug1 Stalker --dice 19").ok();
    browser.click("[data-key^='parry'] summary").await;
    browser.fill(".prompt", "", "sword").await;
    server.script("add Bystander --template thug").ok();
    browser.reaches(7).await;
    browser.click("[data-key^='parry'] button").await;
    browser.shows("#r8", "sword").await;
    browser.shows("#r8 .said", "parries").await;
}

#[tokio::test]
async fn damaged_armour_asks_which_part() {
    let server = Server::with_game("faserip");
    // 20 weakens one power by two columns, and the armour itself is the first of them (FA-ARM-07).
    server
        .script("add Suit --armour worn:good --power repulsor:amazing:force,jets:good --armour-grants repulsor,jets\narmour-damage Suit --dice 20")
        .ok();
    let browser = referee_at(&server, &server.url).await;
    for part in ["armour", "jets", "repulsor"] {
        browser
            .shows(".prompt .deed b", &format!("pick {part}"))
            .await;
    }
    browser.lacks("[data-line^='pick --prompt']").await;
    browser.click("[data-line^='pick repulsor']").await;
    browser.reaches(5).await;
    server
        .script("expect Suit armour-damage \"repulsor -2CS\"")
        .ok();
}
