//! Characters as they are seen across the table: names, tracks and conditions.

use std::collections::HashMap;

use longbox_proto::line;
use longbox_proto::v1::{Condition, Figure, Track};
use maud::{Markup, html};

use super::pictures::Links;
use crate::table::premise::Premise;
use crate::words::{parted, plain};

/// The conditions in which a figure is drawn as down.
const DOWN: [&str; 2] = ["unconscious", "dead"];

/// The condition that has a figure down, if any.
pub fn down(figure: &Figure) -> Option<&str> {
    let mut conditions = figure.conditions.iter().map(|it| it.name.as_str());
    conditions.find(|name| DOWN.contains(name))
}

/// Whether a figure is still being made, which has a screen of its own.
pub fn is_a_draft(figure: &Figure) -> bool {
    figure.conditions.iter().any(|it| it.name == "being made")
}

/// With `referees`, each has the referee's buttons.
pub fn list<'a>(
    figures: impl IntoIterator<Item = &'a Figure>,
    links: Links,
    referees: bool,
) -> Markup {
    html! { @for one in figures { (figure(one, links, referees)) } }
}

/// The same, for a page that already shows `shown`. Those who have not changed are only named.
pub fn list_since(figures: &[Figure], shown: &[Figure], links: Links, referees: bool) -> Markup {
    let shown = HashMap::<_, _>::from_iter(shown.iter().map(|it| (it.id, it)));
    html! {
        @for one in figures {
            @if shown.get(&one.id) == Some(&one) { li data-same=(one.id) {} } @else { (figure(one, links, referees)) }
        }
    }
}

fn figure(figure: &Figure, links: Links, referees: bool) -> Markup {
    let link = (links.seated.address).link_at(&format!("/sheet/{}", figure.id), links.at);
    html! {
        li.figure.acting[figure.acting].down[down(figure).is_some()] data-figure=(figure.id) aria-current=[figure.acting.then_some("step")] {
            .who {
                (links.portrait(figure))
                a href=(link) { bdi { (figure.name) } }
                small { (parted([&figure.side, &figure.turn])) }
            }
            (vitals(figure))
            @if referees {
                span.own-buttons {
                    button.link data-actor=(figure.id) data-key={ "act as " (figure.id) } aria-label={ "Act as " (figure.name) } { "Act" }
                    @if figure.hidden {
                        button.link data-line=(line::join(["reveal", &figure.name])) data-premise=(Premise::Character(figure.id)) { "Reveal" }
                    }
                }
            }
        }
    }
}

pub fn vitals(figure: &Figure) -> Markup {
    html! {
        .tracks { @for one in &figure.tracks { (track(one)) } }
        .badges {
            @if figure.bystander { span.badge { "bystander" } }
            @if figure.hidden { span.badge.secret { "hidden" } }
            (badges(&figure.conditions))
        }
    }
}

fn track(track: &Track) -> Markup {
    let most = f64::from(track.maximum.max(1));
    html! {
        label.track {
            span { (track.label) }
            b { (track.current) small { "/" (track.maximum) } }
            meter min="0" max=(most) low=(most / 4.0) high=(most / 2.0) optimum=(most) value=(track.current) {}
        }
    }
}

pub fn badges(conditions: &[Condition]) -> Markup {
    html! {
        @for condition in conditions {
            span.badge { (condition.name) @if !condition.detail.is_empty() { small { " " (plain(&condition.detail)) } } }
        }
    }
}
