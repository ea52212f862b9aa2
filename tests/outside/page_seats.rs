//! A page acts as the seat that it shows, in a browser that holds several.

use crate::browser::{Browser, invitation};
use crate::harness::*;

/// The admin's table, reached from the front page.
async fn admins_table(server: &Server) -> Browser {
    let browser = Browser::start().await;
    browser.page.goto(&server.url).await.unwrap();
    browser.press("#token", &format!("{ADMIN}\n")).await;
    browser.click(".tables a[href^='/t/test']").await;
    browser.shows(".seat", "admin").await;
    browser
}

#[tokio::test]
async fn opening_players_links_costs_no_sign_in_and_changes_no_other_tab() {
    let server = Server::with_cast();
    let browser = admins_table(&server).await;
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let admins = browser
        .open_another(&format!("{}/#{ann}", server.url))
        .await;
    browser.shows(".seat", "Ann").await;
    let bob = invitation(&server, &server.url, &["Bob", "--plays", "Ironclad"]);
    let anns = browser.open_another(&bob).await;
    browser.shows(".seat", "Bob").await;
    let bobs = browser.page.window().await.unwrap();

    browser.switch_to(&admins).await;
    browser.send("note The butler did it").await;
    browser.shows("#r7 .by", "admin typed").await;
    assert!(!server.longbox_as(&ann, &["log"]).ok().contains("butler"));

    browser.switch_to(&anns).await;
    browser.page.refresh().await.unwrap();
    browser.send("roll d6").await;
    browser.shows("#r8 .by", "Ann typed").await;
    browser.click(".order a[href*='/sheet/1?']").await;
    browser.shows(".beside .seat", "Ann").await;
    browser.click("a.brand").await;
    browser.shows("#board", "").await;
    browser.visit("Sign out").await;
    browser.shows("#sign-in", "").await;

    browser.switch_to(&bobs).await;
    browser.page.refresh().await.unwrap();
    browser.shows(".seat", "Bob").await;
    browser.visit("Change seat").await;
    browser.shows(".tables", "adminBob\n").await;
}

#[tokio::test]
async fn a_revoked_players_table_and_sheet_are_shut_out_in_the_admins_browser() {
    let server = Server::with_cast();
    let browser = admins_table(&server).await;
    let ann = invitation(&server, &server.url, &["Ann", "--plays", "Stalker"]);
    let admins = browser.open_another(&ann).await;
    browser.shows(".seat", "Ann").await;
    // An address that names no seat, as an old bookmark's does.
    let sheet = format!("{}/t/test/sheet/1", server.url);
    let table = browser.open_another(&sheet).await;
    browser.shows(".beside .seat", "Ann").await;

    server.longbox(&["revoke", "Ann"]).ok();
    browser.shows(".card .refusal", "revoked").await;
    browser.switch_to(&table).await;
    browser.shows(".card .refusal", "revoked").await;
    browser.switch_to(&admins).await;
    browser.send("roll d6").await;
    browser.shows("#r7 .by", "admin typed").await;
}

#[tokio::test]
async fn a_table_and_a_sheet_follow_a_seat_that_is_given_a_character() {
    let server = Server::with_cast();
    server.script("hero new Blaze").ok();
    let browser = Browser::open(&invitation(&server, &server.url, &["Ann"])).await;
    browser.press("#line", "note half a thou").await;
    let sheet = format!("{}/t/test/sheet/5?seat=1", server.url);
    let table = browser.open_another(&sheet).await;
    browser.shows("#screen", "not yours to see").await;

    server.script("seat Ann --plays Blaze").ok();
    browser.shows(".parts", "Dexterity").await;
    server.script("set Blaze notes Afraid-of-moths").ok();
    browser.shows(".parts", "Afraid-of-moths").await;

    browser.switch_to(&table).await;
    browser.shows(".own", "Blaze").await;
    browser.send("ght").await;
    browser.shows("#entries", "half a thought").await;
}

#[tokio::test]
async fn an_address_with_a_trailing_slash_leads_to_the_table_and_a_wrong_one_says_so() {
    let server = Server::with_cast();
    let browser = Browser::open(&invitation(&server, &server.url, &["Ann"])).await;
    for (path, selector, text) in [
        ("/t/test/", ".order", "Stalker"),
        ("/nope", ".refusal", "no such page"),
        ("/health", ".refusal", "no such page"),
    ] {
        let address = format!("{}{path}", server.url);
        browser.page.goto(&address).await.unwrap();
        browser.shows(selector, text).await;
    }
}
