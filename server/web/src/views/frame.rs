//! Whole pages.

use longbox_campaign::Caller;
use longbox_proto::v1::SeatRole;
use maud::{DOCTYPE, Markup, html};

use crate::door::{Seated, table_path};

/// A document whose root has the class `kind`.
pub fn page(title: &str, kind: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" class=(kind) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                title { (title) }
                link rel="icon" href="/icon.svg";
                link rel="stylesheet" href="/table.css";
                script type="module" src="/table.js" {}
            }
            body { (body) }
        }
    }
}

pub fn front(tables: &[String]) -> Markup {
    let body = html! {
        main.card {
            h1.brand { "longbox" }
            @if tables.is_empty() {
                p { "Open the link in your invitation, or paste its token here." }
            } @else {
                h2 { "Tables" }
                ul.tables { @for name in tables { li { a href=(table_path(name)) { (name) } } } }
                (sign_out(""))
            }
            form #sign-in method="post" action="/session" {
                label for="token" { "Token" }
                input #token name="token" type="password" autocomplete="off" required;
                button.primary { "Take a seat" }
            }
            #reply role="alert" {}
            noscript { p.refusal { "The table needs JavaScript." } }
        }
    };
    page("longbox", "front", body)
}

fn sign_out(campaign: &str) -> Markup {
    html! {
        form #sign-out method="post" action="/session/end" {
            input type="hidden" name="campaign" value=(campaign);
            button.link { "Sign out" }
        }
    }
}

pub fn table(seated: &Seated, panes: &Markup) -> Markup {
    let (name, head, seat) = (&seated.summary.name, seated.summary.revision, seated.seat());
    let is_admin = seated.caller == Caller::Admin;
    let example = if matches!(seat.role(), SeatRole::Referee | SeatRole::Player) {
        "roll 3d6, or help"
    } else {
        "sheet NAME, or help"
    };
    let body = html! {
        header.top {
            h1.brand { (name) }
            span #connection role="status" {}
            span.grow {}
            nav aria-label="Seat" {
                span.seat { (seat.name) }
                @if is_admin { a href="/" { "Tables" } }
                a href={ (seated.path) "/overlay" } { "Overlay" }
                (sign_out(if is_admin { "" } else { name }))
            }
        }
        main data-table=(seated.path) {
            .history {
                label for="moment" { "History" }
                input #moment type="range" min="1" max=(head) value=(head);
                output #when for="moment" { "now" }
                button #now hidden { "Back to now" }
            }
            (panes)
        }
        footer.typing {
            #reply role="status" {}
            button #dismiss aria-label="Close the reply" { "×" }
            form #typed method="post" action={ (seated.path) "/line" } {
                label.unseen for="line" { "Table line" }
                input #line name="line" placeholder=(example) autocomplete="off" autocapitalize="none" spellcheck="false" enterkeyhint="send" required;
                button.primary { "Send" }
            }
        }
        #spoken.unseen aria-live="polite" {}
    };
    page(name, "table", body)
}
