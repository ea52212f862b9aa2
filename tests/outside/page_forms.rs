//! Forms, in a browser.

use fantoccini::key::Key;

use crate::browser::{Browser, invitation};
use crate::harness::*;

#[tokio::test]
async fn a_referee_finds_a_verb_mends_a_field_and_amends_the_entry_without_a_line() {
    let server = Server::with_cast();
    let referee = Browser::open(&invitation(&server, &server.url, &["Gwen", "--referee"])).await;
    referee.click("#typed [data-form]").await;
    referee.shows("#verbs", "Refereeing").await;
    referee.press("#question", "damage").await;
    referee.lacks("#verbs details").await;
    referee.click("#verbs [data-form='verb=damage']").await;
    referee.tap("Stalker").await;
    referee.fill("form", "HTC", "lots").await;
    referee.tap("Do it").await;
    referee.shows("[data-field=htc] .refusal", "lots").await;
    referee.inspect().await;

    let mended = Key::Backspace.to_string().repeat(4) + "7" + &Key::Enter.to_string();
    referee.press("[aria-invalid]", &mended).await;
    referee.lacks("dialog[open]").await;
    referee.shows("#r6 .by", "Gwen").await;
    referee.lacks("#r6 code").await;

    referee.click("#r6 .mending button").await;
    referee.shows("#dialog-title", "Amend #6").await;
    referee
        .press(
            "#field-htc",
            &format!("{}{}9{}", Key::End, Key::Backspace, Key::Enter),
        )
        .await;
    referee.shows("#r7", "amends #6").await;
    assert_has(&server.longbox(&["log"]).ok(), &["HTC 50 → 41"]);
}
