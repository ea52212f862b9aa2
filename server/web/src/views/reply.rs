//! The answer to a typed line.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{Commit, ListChangesResponse, RunLineResponse};
use longbox_proto::waits::NOTHING_WAITS;
use longbox_rules::{Refusal, SceneId};
use maud::{Markup, html};

use super::pictures::Links;
use super::{deeds, feed, figures, help, inbox, map, notes, odds, sheet};
use crate::table::Seated;
use crate::table::address::Address;
use crate::table::premise::Premise;
use crate::table::scene_feed;

/// Usually empty for a command, whose commit comes by the feed.
pub fn draw(response: &RunLineResponse, seated: &Seated) -> Markup {
    match &response.reply {
        None => html! { p { b { (or_none(&response.outcome)) } } },
        Some(Reply::Commit(commit)) => elsewhere(commit, &seated.address),
        Some(Reply::Table(table)) => {
            let links = Links {
                seated,
                at: Some(table.revision),
            };
            html! { ol.order { (figures::list(&table.figures, links, false)) } }
        }
        Some(Reply::Sheet(found)) => html! {
            @if let Some(figure) = &found.figure { h2 { (figure.name) } (figures::vitals(figure)) }
            @if found.brief.is_empty() { (sheet::sections(&found.sections)) } @else {
                dl.terms { @for line in &found.brief { dt { (line.label) } dd { (line.value) } } }
                @if let Some(figure) = &found.figure { p { a href=(seated.address.link(&format!("/sheet/{}", figure.id))) { "The whole sheet" } } }
            }
        },
        Some(Reply::Report(report)) => {
            html! { h2 { (report.title) } (sheet::sections(&report.sections)) }
        }
        Some(Reply::Choices(list)) => {
            html! { div data-drawn=(seated.summary.revision) { h2 { (list.character_name) " can" } (deeds::draw(list)) } }
        }
        Some(Reply::Map(found)) => map::still(
            found,
            Links {
                seated,
                at: Some(found.revision),
            },
        ),
        Some(Reply::Commits(list)) => html! {
            @if list.commits.is_empty() { p { "Nothing in the history matches." } }
            ol.changes {
                @for commit in &list.commits {
                    li {
                        span.number { "#" (commit.revision) }
                        @if commit.undone_by != 0 { p.faint { "Taken back by #" (commit.undone_by) } }
                        @for line in feed::lines(commit) { p { (line.label) " " (line.text) } }
                    }
                }
            }
        },
        Some(Reply::Recap(recap)) => html! {
            @for line in recap.text.lines().filter(|line| !line.is_empty()) { p { (line) } }
        },
        Some(Reply::Distribution(dice)) => odds::distribution(dice),
        Some(Reply::Prospects(all)) => odds::prospects(all),
        Some(Reply::Simulation(result)) => odds::simulation(result),
        Some(Reply::Help(help)) => help::draw(help),
        Some(Reply::Settings(list)) => terms(
            list.settings
                .iter()
                .map(|it| (format!("{} {}", it.key, it.value), it.description.clone())),
        ),
        Some(Reply::Notes(list)) if list.notes.is_empty() => html! { p { "No notes." } },
        Some(Reply::Notes(list)) => notes::draw(&list.notes),
        Some(Reply::Inbox(list)) if list.items.is_empty() => html! { p { (NOTHING_WAITS) } },
        Some(Reply::Inbox(list)) => inbox::draw(&list.items, usize::MAX, &seated.address),
        Some(Reply::Changes(list)) => changes(list),
        Some(Reply::Seats(list)) => terms(list.seats.iter().map(|it| {
            (
                it.seat.clone().unwrap_or_default().name,
                it.description.clone(),
            )
        })),
        Some(Reply::Bookmarks(list)) => terms(
            list.bookmarks
                .iter()
                .map(|it| (format!("#{}", it.revision), it.name.clone())),
        ),
    }
}

/// What a command did, if the page's feed will not tell of it, and the way to a scene that it made or chose.
fn elsewhere(commit: &Commit, address: &Address) -> Markup {
    let Some(here) = address.scene else {
        return html! {};
    };
    let next = commit.events.iter().find_map(|event| match &event.fact {
        Some(Fact::SceneCreated(created)) => Some(SceneId(created.scene)),
        Some(Fact::SceneUsed(used)) => Some(SceneId(used.scene)),
        _ => None,
    });
    html! {
        @if !scene_feed::belongs(commit, here) {
            @for line in feed::lines(commit) { p { (line.label) " " (line.text) } }
        }
        @if let Some(scene) = next.filter(|&scene| scene != here) {
            p { a href=(address.in_scene(Some(scene)).link("")) { "Go to that scene" } }
        }
    }
}

/// Says what a large undo would take back, with a button that is good until anything else is logged.
pub fn confirmation(line: &str, large: &Refusal) -> Markup {
    html! {
        p { (large.message) }
        span.buttons data-drawn=[large.fact("revision")] {
            button data-line={ (line) " --yes" } data-premise=(Premise::Log) { "Take them back" }
        }
    }
}

fn or_none(value: &str) -> &str {
    if value.is_empty() { "none" } else { value }
}

/// Newest first, as the feed is.
fn changes(list: &ListChangesResponse) -> Markup {
    html! {
        h2 { bdi { (list.character_name) } "'s " (list.field) " is " (or_none(&list.value)) }
        ol.changes {
            @for change in &list.changes {
                @let cause = change.event.as_ref().map_or("", |event| &event.text);
                li {
                    span.number { "#" (change.revision) }
                    p { "From " (or_none(&change.before)) " to " b { (or_none(&change.after)) } }
                    p { (change.headline) }
                    @if !cause.is_empty() && cause != change.headline { p.faint { (cause) } }
                }
            }
        }
        @if !list.next_page_token.is_empty() {
            p.faint { "For what came before these, ask again as of #" (list.next_page_token) "." }
        }
    }
}

pub(super) fn terms(terms: impl Iterator<Item = (String, String)>) -> Markup {
    let terms: Vec<_> = terms.collect();
    html! {
        @if terms.is_empty() { p { "There are none." } }
        dl.terms { @for (term, meaning) in terms { dt { code { (term) } } dd { (meaning) } } }
    }
}
