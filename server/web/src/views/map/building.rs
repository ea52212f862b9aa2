//! The referee's buttons for drawing walls, and taking them away.

use longbox_proto::map::v1::{Map, Point, Wall, WallKind};
use longbox_rules::points;
use maud::{Markup, html};

use super::{actions, words};
use crate::table::premise::Premise;
use crate::words::typed;

/// The most walls that one tap offers to remove.
const MAX_TOUCHED: usize = 6;

/// A first tap begins a wall, unless it is meant for one that is there and is to go.
pub fn first_end(map: &Map, at: Point) -> Markup {
    let touched = map.walls.iter().filter(|wall| touches(map, wall, at));
    html! {
        (actions::hint("Tap where the new wall ends."))
        span.buttons data-premise=(Premise::Walls) {
            @for wall in touched.take(MAX_TOUCHED) {
                button data-line={ "wall remove " (wall.id) } { b { "Remove" } " " (words::wall(map, wall)) }
            }
        }
    }
}

/// Whether a point is on a floor, or within half a square of a wall.
fn touches(map: &Map, wall: &Wall, at: Point) -> bool {
    let [from, to] = [wall.from, wall.to].map(Option::unwrap_or_default);
    if wall.kind() == WallKind::Floor {
        let is_between = |it: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&it);
        return is_between(at.x, from.x, to.x) && is_between(at.y, from.y, to.y);
    }
    let [at, from, to] = [&at, &from, &to].map(points::point);
    at.nearest_on(from, to).flat_distance(at) < points::length(map.square / 2)
}

/// Everything that can be built between two points.
pub fn kinds(map: &Map, from: Point, to: Point) -> Markup {
    let ends = format!("{} {}", typed(from), typed(to));
    let kinds = [
        ("Door", "door"),
        ("Secret door", "secret-door"),
        ("Window", "window"),
        ("Curtain", "curtain"),
    ];
    html! {
        span.buttons data-premise=(Premise::Walls) {
            button.primary data-line={ "wall " (ends) } { "Wall" }
            @for (label, kind) in kinds { button data-line={ "wall " (ends) " --kind " (kind) } { (label) } }
        }
        form.arguments data-premise=(Premise::Walls) {
            label { span { "Height in " (map.unit) } input value="1" autocomplete="off"; }
            button data-line={ "wall " (ends) " --height" } { "Low wall" }
            button data-line={ "floor " (ends) " --height" } { "Floor" }
        }
    }
}
