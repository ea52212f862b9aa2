//! A line is sent once, and never dropped, whatever becomes of its request.

use crate::browser::{Browser, invitation};
use crate::harness::*;
use crate::proxy::{BAD_GATEWAY, Fault, Proxy};

/// What the server says when its database took a commit, and was lost before it could say so.
const STORE_UNAVAILABLE: &str = "HTTP/1.0 503 Service Unavailable\r\nx-longbox-page: 1\r\n\r\n<p>The server cannot reach its database.</p>";

/// The seat is revision 2.
fn referees_link(server: &Server, proxy: &Proxy) -> String {
    invitation(server, &proxy.url, &["Gwen", "--referee"])
}

#[tokio::test]
async fn a_line_whose_reply_is_lost_counts_once_however_it_is_sent_again() {
    let server = Server::with_campaign();
    let proxy = Proxy::before(&server);
    // The feed would tell the page that the line had landed.
    proxy.set("/live?", Fault::Delay);
    let browser = Browser::open(&referees_link(&server, &proxy)).await;

    proxy.set("/line", Fault::Replace(BAD_GATEWAY));
    browser.send("roll d6").await;
    browser.shows("#outbox", "No answer").await;
    browser.lacks("#reply h1").await;
    proxy.lift("/line");
    browser.click("[data-action='again']").await;
    browser.has_sent_all().await;
    server.script("expect revision 3").ok();

    proxy.set("/line", Fault::Replace(STORE_UNAVAILABLE));
    browser.send("roll d6").await;
    browser.shows("#reply", "cannot reach its database").await;
    proxy.lift("/line");
    browser.send("roll d6").await;
    browser.has_sent_all().await;
    server.script("expect revision 4").ok();
    browser.lacks("#outbox li").await;

    // A commit in the feed is an answer too, and the same line is then a new one.
    proxy.set("/line", Fault::Replace(BAD_GATEWAY));
    browser.send("roll d6").await;
    browser.shows("#outbox", "No answer").await;
    proxy.lift("/line");
    proxy.lift("/live?");
    browser.lacks("#outbox li").await;
    browser.send("roll d6").await;
    browser.reaches(6).await;
}

#[tokio::test]
async fn lines_behind_a_slow_one_go_in_order_and_a_refused_one_comes_back() {
    let server = Server::with_campaign();
    let proxy = Proxy::before(&server);
    let browser = Browser::open(&referees_link(&server, &proxy)).await;
    proxy.set("/line", Fault::Delay);
    for line in ["note one", "rol d6", "note two"] {
        browser.send(line).await;
    }
    browser.shows("#outbox", "note two Waiting").await;
    assert!(proxy.count("line=note+two") == 0);
    proxy.lift("/line");
    browser.shows("#r3", "note one").await;
    browser.shows("#r4", "note two").await;
    browser.shows("#reply .refusal", "rol").await;
    let in_box = browser.run("return document.querySelector('#line').value");
    assert_eq!(in_box.await, "rol d6");
}

#[tokio::test]
async fn a_request_that_never_returns_has_a_way_out_and_a_time_limit() {
    let mut server = Server::with_campaign();
    let proxy = Proxy::before(&server);
    let browser = Browser::open(&referees_link(&server, &proxy)).await;
    proxy.set("/line", Fault::Delay);
    browser.send("note one").await;
    browser.send("note two").await;
    browser.click("[data-action='stop']").await;
    browser.shows("#outbox", "note one No answer").await;
    browser.shows("#outbox", "note two Not sent").await;
    browser.click("li:last-child [data-action='discard']").await;
    proxy.lift("/line");
    browser.shows("#r3", "note one").await;
    browser.send("note three").await;
    browser.shows("#r4", "note three").await;

    server.restart_in_place_with(&["--call-timeout", "3s"]);
    browser.page.refresh().await.unwrap();
    proxy.set("/line", Fault::Delay);
    browser.click("[data-line='undo --action']").await;
    browser.shows("#outbox", "three No answer").await;
    // Pressed again, it is the same request.
    browser
        .click("[data-line='undo --action'][aria-disabled='false']")
        .await;
    proxy.lift("/line");
    browser.shows("#r4.undone", "note three").await;
    browser.has_sent_all().await;
    server.script("expect revision 5").ok();
}
