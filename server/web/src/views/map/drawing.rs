//! The map as SVG, in the map's own hundredths of a unit. The style sheet gives every colour and width.

use std::collections::BTreeMap;
use std::fmt::Write;

use longbox_proto::map::v1::{DoorState, Map, Piece, Wall, WallKind};
use longbox_proto::v1::Figure;
use maud::{Markup, html};

use super::{character, down, key, measure, words};
use crate::table::acting::Controls;
use crate::views::pictures::Links;

/// How many colours the style sheet has for sides.
const COLOURS: usize = 5;
/// The most lines of the grid each way. A larger map rules only some of its squares.
const MAX_RULINGS: u32 = 200;
/// With more pieces than this, a name shows only when its piece is pointed at.
const CROWD: usize = 100;
/// A token's size is in pixels, on a map that is drawn this many across until the script scales it.
const ASSUMED_PIXELS: u32 = 450;

pub fn draw(map: &Map, figures: &[Figure], links: Links, controls: Option<&Controls>) -> Markup {
    let (width, depth, margin) = (map.width, map.depth, map.square / 2);
    let whole = format!(
        "-{margin} -{margin} {} {}",
        width + 2 * margin,
        depth + 2 * margin
    );
    let of_kind = |wanted: fn(&Wall) -> bool| map.walls.iter().filter(move |wall| wanted(wall));
    let sides = sides(map);
    // Later ones are on top.
    let mut pieces = Vec::from_iter(&map.pieces);
    pieces.sort_by_cached_key(|it| {
        (
            character(it).is_some(),
            down(it, figures).is_none(),
            it.acting,
        )
    });
    html! {
        svg.map.pictured[map.picture.is_some()] viewBox=(whole) role=(if controls.is_some() { "application" } else { "img" }) aria-label=(words::summary(map))
            data-width=(width) data-depth=(depth) data-square=(map.square) data-unit=(map.unit) data-playable[controls.is_some()]
        {
            rect.ground width=(width) height=(depth) {}
            @if let Some(picture) = &map.picture {
                image href=(links.to(picture)) width=(width) height=(depth) preserveAspectRatio="none" {}
            }
            @for floor in of_kind(|wall| wall.kind() == WallKind::Floor) { (self::floor(map, floor)) }
            path.grid d=(grid(map)) {}
            @for (class, strokes) in barriers(map) { path class=(class) d=(strokes) {} }
            @for door in of_kind(words::is_door) { (self::door(map, door)) }
            g.sketch {}
            @for piece in pieces {
                @let colour = sides.iter().position(|side| *side == piece.side);
                @let is_yours = figures.iter().any(|it| it.yours && Some(it.id) == character(piece));
                @let is_own = controls.is_some_and(|it| it.is_referee || is_yours);
                (self::piece(map, piece, colour, down(piece, figures).is_some(), links, is_own))
            }
        }
    }
}

/// Which colour is which side, and how large a square is.
pub fn legend(map: &Map) -> Markup {
    html! {
        span.legend {
            @for (colour, side) in sides(map).into_iter().enumerate() { bdi data-colour=(colour % COLOURS) { (side) } }
            small { "A square is " (measure(map, map.square)) }
        }
    }
}

/// In order of arrival, so that a newcomer's side changes nobody's colour.
fn sides(map: &Map) -> Vec<&str> {
    let mut pieces = Vec::from_iter(map.pieces.iter().filter(|it| !it.side.is_empty()));
    pieces.sort_by_key(|it| character(it));
    let mut sides = Vec::new();
    for piece in pieces {
        if !sides.contains(&piece.side.as_str()) {
            sides.push(&piece.side);
        }
    }
    sides
}

fn grid(map: &Map) -> String {
    let square = map.square.max(1);
    let step = square
        * map
            .width
            .max(map.depth)
            .div_ceil(square * MAX_RULINGS)
            .max(1);
    let rulings = |side: u32| (step..side).step_by(step as usize);
    let down = rulings(map.width).map(|x| format!("M{x} 0V{}", map.depth));
    let across = rulings(map.depth).map(|y| format!("M0 {y}H{}", map.width));
    down.chain(across).collect()
}

fn ends(wall: &Wall) -> [i32; 4] {
    let (from, to) = (wall.from.unwrap_or_default(), wall.to.unwrap_or_default());
    [from.x, from.y, to.x, to.y]
}

/// One path for each look, since a map may have thousands of walls.
fn barriers(map: &Map) -> BTreeMap<&'static str, String> {
    let mut paths = BTreeMap::<_, String>::new();
    for wall in &map.walls {
        let class = match wall.kind() {
            WallKind::Plain if wall.height.is_some() => "wall low",
            WallKind::Plain | WallKind::Unspecified => "wall",
            WallKind::Window => "wall window",
            WallKind::Curtain => "wall curtain",
            WallKind::Door | WallKind::SecretDoor | WallKind::Floor => continue,
        };
        let [x1, y1, x2, y2] = ends(wall);
        let _ = write!(paths.entry(class).or_default(), "M{x1} {y1}L{x2} {y2}");
    }
    paths
}

fn door(map: &Map, door: &Wall) -> Markup {
    let [x1, y1, x2, y2] = ends(door);
    html! {
        line.door.open[door.state() == DoorState::Open].locked[door.state() == DoorState::Locked].secret[door.kind() == WallKind::SecretDoor]
            data-door=(door.id) x1=(x1) y1=(y1) x2=(x2) y2=(y2) { title { (words::wall(map, door)) } }
    }
}

fn floor(map: &Map, floor: &Wall) -> Markup {
    let [x1, y1, x2, y2] = ends(floor);
    let (x, y) = (x1.min(x2), y1.min(y2));
    html! {
        g.floor.pit[floor.height() < 0] transform={ "translate(" (x) " " (y) ")" } {
            rect width=(x1.abs_diff(x2)) height=(y1.abs_diff(y2)) {}
            text.token transform=(scale(map)) x="4" y="13" { (floor.name) " " (measure(map, floor.height())) }
        }
    }
}

fn scale(map: &Map) -> String {
    format!(
        "scale({})",
        map.width.max(map.depth).div_ceil(ASSUMED_PIXELS)
    )
}

fn piece(
    map: &Map,
    piece: &Piece,
    colour: Option<usize>,
    is_down: bool,
    links: Links,
    is_own: bool,
) -> Markup {
    let (at, who) = (piece.at.unwrap_or_default(), character(piece));

    html! {
        g.piece.acting[piece.acting].down[is_down].secret[piece.hidden].huddled[is_huddled(map, piece)]
            data-piece=(key(piece)) data-name=(piece.name) data-side=(piece.side) data-x=(at.x) data-y=(at.y) data-own[is_own] data-colour=[colour.map(|it| it % COLOURS)]
            transform={ "translate(" (at.x) " " (at.y) ")" }
        {
            title { (piece.name) }
            circle.footprint r=(piece.width / 2) {}
            g.token transform=(scale(map)) {
                circle.ring r="16" {}
                @if who.is_some() {
                    circle.body r="12" {}
                    text.initials { (initials(&piece.name)) }
                    @if let Some(portrait) = &piece.portrait {
                        image href=(links.to(portrait)) x="-9" y="-9" width="18" height="18" preserveAspectRatio="xMidYMin slice" {}
                    }
                } @else {
                    rect.body x="-7" y="-7" width="14" height="14" {}
                }
                @if is_down { path.cross d="M-11 -11L11 11M11 -11L-11 11" {} }
                @if at.height() != 0 { text.height y="-19" { (measure(map, at.height())) } }
                text.name y="28" { (piece.name) }
            }
        }
    }
}

/// Whether its name might run into a neighbour. In a crowd, every name might.
fn is_huddled(map: &Map, piece: &Piece) -> bool {
    let at = piece.at.unwrap_or_default();
    let is_close = |other: &&Piece| {
        let other = other.at.unwrap_or_default();
        at.x.abs_diff(other.x).max(at.y.abs_diff(other.y)) < map.square * 3 / 2
    };
    map.pieces.len() > CROWD || map.pieces.iter().filter(is_close).count() > 1
}

/// `Thug12` is `T12`, and `Visor` is `Vi`.
fn initials(name: &str) -> String {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    match &name[stem.len()..] {
        "" => stem.chars().take(2).collect(),
        number => stem.chars().take(1).chain(number.chars()).take(3).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn initials_tell_the_members_of_a_group_apart() {
        let names = ["Visor", "Thug1", "Thug12", "Ōé", "7"];
        assert_eq!(names.map(initials), ["Vi", "T1", "T12", "Ōé", "7"]);
    }

    #[test]
    fn the_largest_map_has_a_grid_of_bounded_size() {
        let map = Map {
            width: 1_000_000,
            depth: 1_000_000,
            square: 200,
            ..Map::default()
        };
        assert_eq!(grid(&map).matches('M').count(), 2 * 199);
    }
}
