//! The bar at the top of every page at a table, with the way to every other.

use longbox_campaign::Caller;
use longbox_rules::SceneId;
use maud::{Markup, html};

use super::manual;
use crate::table::Seated;

/// So many of the screens are in the bar itself, where it has room.
const IN_THE_BAR: usize = 3;

/// The screens that the seat has a use for, the most used first.
fn screens(seated: &Seated) -> Vec<(&'static str, &'static str)> {
    let (is_own, acts) = (seated.address.sees_as.is_none(), seated.can_act());
    let runs_all = is_own && seated.referees(SceneId::BENCH);
    let organises = (seated.summary.seat.as_ref()).is_some_and(|it| it.quota.is_some());
    let all = [
        ("", "Table", true),
        (
            "/cast",
            if runs_all { "Cast and scenes" } else { "Cast" },
            true,
        ),
        ("/downtime", "Between fights", acts),
        ("/new", "Make a character", acts),
        ("/people", "Players and invitations", runs_all),
        ("/notes", "Notes", is_own),
        ("/history", "Search and recap", is_own),
        ("/settings", "Settings", is_own),
        ("/records", "Export and audit", is_own),
        ("/campaigns", "Your campaigns", is_own && organises),
    ];
    all.into_iter()
        .filter_map(|(page, name, is_offered)| is_offered.then_some((page, name)))
        .collect()
}

/// `help` is the page's topic in the manual.
pub fn header(seated: &Seated, help: &str) -> Markup {
    let (address, screens) = (&seated.address, screens(seated));
    html! {
        header.top {
            a.brand href=(address.link("")) { (seated.summary.name) }
            span #connection role="status" {}
            nav.near aria-label="Main screens" {
                @for (page, name) in screens.iter().take(IN_THE_BAR) { a href=(address.link(page)) { (name) } }
            }
            span.seat { (seated.seat().name) }
            (manual::link(help, "Help"))
            button popovertarget="menu" { "Menu" }
            nav #menu popover aria-label="Every screen" {
                @for (page, name) in &screens { a href=(address.link(page)) { (name) } }
                hr;
                (manual::link(&seated.summary.game, "This game’s rules"))
                (manual::link("glossary", "Glossary"))
                hr;
                @if address.sees_as.is_none() && seated.is_scene_public() { a href=(address.link("/overlay")) { "Overlay for a stream" } }
                @if seated.holds_others { a href=(address.link("/seats")) { "Change seat" } }
                a href="/" { @if seated.caller == Caller::Admin { "All tables" } @else { "My tables" } }
                (sign_out(&address.link("/leave")))
            }
            @if address.sees_as.is_some() {
                p.borrowed { "You are seeing what another seat sees. " a href=(address.seeing_as(None).link("")) { "Back to your own view" } }
            }
        }
    }
}

pub fn sign_out(action: &str) -> Markup {
    html! {
        form #sign-out data-session method="post" action=(action) {
            input type="hidden" name="campaign" value="";
            button.link { "Sign out" }
        }
    }
}
