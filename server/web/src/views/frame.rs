//! Whole pages.

use maud::{DOCTYPE, Markup, html};

use super::menu;
use crate::assets::MODULES;
use crate::table::Seated;
use crate::table::address::Address;

/// A document whose root has the class `kind`, and says whose page it is.
fn document(seated: Option<&Seated>, title: &str, kind: &str, body: Markup) -> Markup {
    let address = seated.map(|seated| &seated.address);
    html! {
        (DOCTYPE)
        html lang="en" class=(kind)
            data-path=[address.map(|address| &address.path)]
            data-seat=[address.map(|address| address.seat)]
            data-scene=[address.map(Address::scene_word).filter(|word| !word.is_empty())]
            data-as=[address.and_then(|address| address.sees_as)]
            data-call-timeout=[seated.map(|seated| seated.call_timeout.as_millis())]
        {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                title { (title) }
                link rel="icon" href="/icon.svg";
                link rel="stylesheet" href="/table.css";
                script type="module" src="/table.js" {}
                @for (path, _) in MODULES { link rel="modulepreload" href=(path); }
            }
            body { (body) }
        }
    }
}

/// A page at a table. The script makes its every request as this seat in this scene, and keeps its `#screen`, if it
/// has one, up to date.
pub fn seated(seated: &Seated, title: &str, kind: &str, body: Markup) -> Markup {
    document(Some(seated), title, kind, body)
}

/// A page beside the table, which follows play and can give commands. `help` is its topic in the manual.
pub fn screen(seated: &Seated, title: &str, help: &str, content: Markup) -> Markup {
    let body = html! {
        (menu::header(seated, help))
        main #screen.screen data-drawn=(seated.summary.revision) { (content) }
        footer.answers {
            #reply role="status" {}
            button #dismiss aria-label="Close the reply" { "×" }
            ul #outbox aria-label="Not yet answered" aria-live="polite" {}
        }
    };
    self::seated(seated, title, "beside", body)
}

/// A transparent page, whose text is only for someone who looks into it.
pub fn blank(text: Markup) -> Markup {
    document(None, "longbox", "overlay", html! { main.unseen { (text) } })
}

/// A small page that is nobody's.
pub fn card(body: Markup) -> Markup {
    let body = html! { main.card { h1.brand { "longbox" } (body) } };
    document(None, "longbox", "front", body)
}

/// A page of the manual.
pub fn manual(title: &str, content: Markup) -> Markup {
    let body = html! {
        header.top {
            a.brand href="/" { "longbox" }
            nav.near aria-label="The manual" { a href="/help" { "Contents" } a href="/help/glossary" { "Glossary" } }
        }
        main { (content) }
    };
    document(None, title, "manual", body)
}

pub fn seats(held: &[Seated]) -> Markup {
    card(html! {
        h2 { "Your seats" }
        @if held.is_empty() { p { "This browser has no seat at that table." } }
        ul.tables { @for seated in held { li { a href=(seated.address.link("")) { (seated.seat().name) } } } }
        p { a href="/" { "Sign in to another" } }
    })
}

pub fn table(seated: &Seated, panes: &Markup) -> Markup {
    let (name, head) = (&seated.summary.name, seated.summary.revision);
    let help = if seated.is_referee() {
        "web-table"
    } else {
        "player-guide"
    };
    let body = html! {
        (menu::header(seated, help))
        main data-table {
            h1.unseen { (name) }
            (panes)
            .history {
                button #now hidden { "Back to now" }
                label for="moment" { "History" }
                input #moment type="range" autocomplete="off" min="1" max=(head) value=(head);
                output #when for="moment" { "now" }
            }
        }
        footer.answers.typing {
            #reply role="status" {}
            button #dismiss aria-label="Close the reply" { "×" }
            ul #outbox aria-label="Not yet answered" aria-live="polite" {}
            form #typed hidden[seated.address.sees_as.is_some()] method="post" action=(seated.address.link("/line")) {
                button.primary type="button" data-form="" { "Do…" }
                label.unseen for="line" { "Table line" }
                input #line name="line" list="completions" placeholder="or type a line" autocomplete="off" autocapitalize="none" spellcheck="false" enterkeyhint="send";
                datalist #completions {}
                button { "Send" }
            }
        }
        #spoken.unseen aria-live="polite" {}
    };
    self::seated(seated, name, "table", body)
}
