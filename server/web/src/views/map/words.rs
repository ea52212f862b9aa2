//! The map's text equivalent.

use longbox_proto::map::v1::{DoorState, Map, Point, Wall, WallKind};
use longbox_proto::v1::Figure;
use longbox_rules::points;
use maud::{Markup, html};

use super::{down, key, measure};
use crate::words::parted;

/// The most walls that are listed. Doors come first.
const MAX_WALLS: usize = 100;

pub fn summary(map: &Map) -> String {
    let (width, depth) = (measure(map, map.width), measure(map, map.depth));
    format!("A map, {width} across and {depth} down")
}

/// If `can_act`, each piece and door is a button that does what a tap on it does.
pub fn list(map: &Map, figures: &[Figure], can_act: bool) -> Markup {
    let mut walls = Vec::from_iter(&map.walls);
    walls.sort_by_key(|wall| !is_door(wall));
    html! {
        p { (summary(map)) "." }
        ul.map-words {
            @for piece in &map.pieces {
                li {
                    @if can_act { button.link data-tap-piece=(key(piece)) data-key=(key(piece)) { bdi { (piece.name) } } }
                    @else { bdi { (piece.name) } }
                    " is at " (place(piece.at)) " "
                    small {
                        (parted([
                            &piece.side,
                            if piece.acting { "has the turn" } else { "" },
                            down(piece, figures).unwrap_or_default(),
                            if piece.hidden { "hidden" } else { "" },
                        ]))
                    }
                }
            }
            @for one in walls.iter().take(MAX_WALLS) {
                li {
                    @if can_act && is_door(one) { button.link data-tap-door=(one.id) data-key={ "door " (one.id) } { (wall(map, one)) } }
                    @else { (wall(map, one)) }
                }
            }
            @if walls.len() > MAX_WALLS { li { (walls.len() - MAX_WALLS) " more, which " code { "walls" } " lists" } }
        }
    }
}

pub fn is_door(wall: &Wall) -> bool {
    matches!(wall.kind(), WallKind::Door | WallKind::SecretDoor)
}

pub fn place(point: Option<Point>) -> String {
    points::point(&point.unwrap_or_default()).to_string()
}

/// Such as `Door "gate" from 10,8 to 10,10, locked`.
pub fn wall(map: &Map, wall: &Wall) -> String {
    let kind = match wall.kind() {
        WallKind::Plain | WallKind::Unspecified => "Wall",
        WallKind::Door => "Door",
        WallKind::SecretDoor => "Secret door",
        WallKind::Window => "Window",
        WallKind::Curtain => "Curtain",
        WallKind::Floor => "Floor",
    };
    let name = match wall.name.as_str() {
        "" => String::new(),
        name => format!(" “{name}”"),
    };
    let height = (wall.height).map_or(String::new(), |it| format!(", height {}", measure(map, it)));
    let state = match wall.state() {
        DoorState::Open => ", open",
        DoorState::Locked => ", locked",
        DoorState::Closed => ", closed",
        DoorState::Unspecified => "",
    };
    let (from, to) = (place(wall.from), place(wall.to));
    format!("{kind}{name} from {from} to {to}{height}{state}")
}
