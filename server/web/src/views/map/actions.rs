//! What a tap on the map offers. Each button says what the rules would make of it.

use longbox_proto::map::v1::event::Fact as MapFact;
use longbox_proto::map::v1::{Map, Piece, Point};
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Event, Role};
use longbox_proto::{line, transcript};
use longbox_rules::{Reason, Refusal, points};
use maud::{Markup, html};

use super::{character, key, measure};
use crate::table::map_lines::Attempt;
use crate::table::premise::Premise;
use crate::views::plain;
use crate::words::{parted, typed};

/// How many of those nearest to an aim are named.
const NEAREST: usize = 4;

/// A line that the rules would accept.
pub struct Offer {
    pub attempt: Attempt,
    /// How it would begin.
    pub events: Vec<Event>,
}

impl Offer {
    pub fn is_like(&self, other: &Self) -> bool {
        self.events == other.events && self.attempt.note == other.attempt.note
    }
}

/// Offers, and the refusal of the thing most likely wanted if that is not among them.
#[derive(Default)]
pub struct Offers {
    pub accepted: Vec<Offer>,
    pub refusal: Option<Refusal>,
}

/// `more` goes under the offers.
pub fn panel(map: &Map, title: &str, offers: &Offers, more: &Markup) -> Markup {
    html! {
        .map-actions data-drawn=(map.revision) {
            p { b { (title) } }
            @if let Some(refusal) = &offers.refusal { p.refusal { (plain(&refusal.message)) " " small { (plain(way_on(refusal))) } } }
            .deeds { @for one in &offers.accepted { (offer(one)) } }
            (more)
        }
    }
}

/// The rules' own hints about a map are for someone who types.
fn way_on(refusal: &Refusal) -> &str {
    match refusal.reason {
        Reason::TooFar | Reason::OutOfSight | Reason::NoWayThrough => {
            "Tap a place to move there, or a door to work it."
        }
        _ => &refusal.hint,
    }
}

fn offer(offer: &Offer) -> Markup {
    let attempt = &offer.attempt;
    let (headline, working): (Vec<_>, Vec<_>) = (transcript::lines(&offer.events).into_iter())
        .partition(|line| line.role == Role::Headline);
    let working = Vec::from_iter(working.into_iter().map(|line| line.text)).join("; ");
    let touched = offer.events.iter().flat_map(|event| &event.characters);
    let touched = Vec::from_iter(touched.map(|id| format!("c{id}"))).join(" ");
    html! {
        button.deed data-line=(attempt.line) data-premise=(attempt.premise) data-route=[route(&offer.events)] data-touches=(touched) {
            b { (attempt.label.or(headline.first().map(|line| line.text.as_str())).unwrap_or(&attempt.line)) }
            small { (parted([&working, &attempt.note])) }
        }
    }
}

/// The points of a move, as SVG takes them.
fn route(events: &[Event]) -> Option<String> {
    let placed = events.iter().find_map(|event| match &event.fact {
        Some(Fact::Map(on_map)) => match &on_map.fact {
            Some(MapFact::PiecePlaced(placed)) if !placed.via.is_empty() => Some(placed),
            _ => None,
        },
        _ => None,
    })?;
    let points = placed.via.iter().chain(&placed.at);
    Some(Vec::from_iter(points.map(|at| format!("{},{}", at.x, at.y))).join(" "))
}

/// Says what to tap next.
pub fn hint(text: &str) -> Markup {
    html! { p.next-tap.faint { (text) } }
}

/// Makes another piece the one that taps are for.
pub fn choose(piece: &Piece) -> Markup {
    html! { button.link data-choose=(key(piece)) { "Act as " bdi { (piece.name) } " instead" } }
}

/// Who is near an aim, since a game may not say whom a blast catches until it is rolled.
pub fn nearest(map: &Map, at: Point) -> Markup {
    let off = |piece: &Piece| {
        points::point(&piece.at.unwrap_or_default()).flat_distance(points::point(&at))
    };
    let mut near = Vec::from_iter(map.pieces.iter().filter(|it| character(it).is_some()));
    near.sort_by_key(|piece| off(piece));
    let near = (near.iter().take(NEAREST))
        .map(|it| format!("{} {}", it.name, measure(map, off(it).hundredths())));
    html! { p.faint { "Nearest to the spot: " (Vec::from_iter(near).join(", ")) } }
}

pub fn taking_off(piece: &Piece) -> Markup {
    html! {
        button.link data-line=(line::join(["place", &piece.name, "none"])) data-premise=(Premise::Walls) { "Take off the map" }
    }
}

/// A button for each of those who are not yet on the map.
pub fn placing(names: &[&str], at: Point) -> Markup {
    html! {
        @if !names.is_empty() {
            span.buttons data-premise=(Premise::Walls) {
                @for name in names {
                    button data-line=(line::join(["place", name, &typed(at)])) { "Place " bdi { (name) } }
                }
            }
        }
    }
}
