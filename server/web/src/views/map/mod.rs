//! A scene's map: drawn, in words, and with what can be done at a spot on it.

pub mod actions;
pub mod building;
mod drawing;
pub mod words;

use longbox_proto::map::v1::piece::Id;
use longbox_proto::map::v1::{Map, Piece};
use longbox_proto::v1::Figure;
use longbox_rules::points;
use maud::{Markup, html};

use super::figures;
use super::pictures::{self, Links};
use crate::table::acting::Controls;
use crate::table::premise::Premise;

/// The middle of the table. It is empty in a scene with no map, so that one can arrive.
pub fn pane(
    map: Option<&Map>,
    figures: &[Figure],
    links: Links,
    controls: Option<&Controls>,
) -> Markup {
    html! {
        section #map aria-label="The map" {
            @if let Some(map) = map {
                (drawing::draw(map, figures, links, controls))
                .map-tools {
                    (drawing::legend(map))
                    span.buttons {
                        @if controls.is_some_and(|it| it.is_referee) {
                            button data-tool="build" data-key="build" aria-pressed="false" { "Walls" }
                        }
                        button data-tool="out" data-key="out" aria-label="Zoom out" { "−" }
                        button data-tool="in" data-key="in" aria-label="Zoom in" { "+" }
                        button data-tool="fit" data-key="fit" { "Fit" }
                    }
                }
                details data-key="words" {
                    summary { "The map in words" }
                    (words::list(map, figures, controls.is_some()))
                    p #map-keys.faint {
                        "On the map, the arrow keys move a cursor, by half a square with Shift. Enter taps there, + and − zoom, and 0 fits."
                    }
                }
                @if controls.is_some_and(|it| it.is_referee) {
                    div data-drawn=(map.revision) { (pictures::map_picture_forms(map.picture.is_some())) }
                }
            }
        }
    }
}

/// The answer to `map`, which may be of another scene or moment than the page's.
pub fn still(map: &Map, links: Links) -> Markup {
    html! { .panels { (drawing::draw(map, &[], links, None)) div { (words::list(map, &[], false)) } } }
}

/// For the referee of a scene that has none.
pub fn new_map_form() -> Markup {
    html! {
        details.new-map data-key="new map" data-premise=(Premise::Walls) {
            summary { "Make a map" }
            form.arguments {
                label {
                    span { "Width by depth" }
                    input data-key="map size" value="30x20" autocomplete="off" autocapitalize="none";
                }
                button.primary data-line="map new" { "Make it" }
            }
            (pictures::map_file_form())
        }
    }
}

/// How the script names a piece, since a character and an object may have the same number.
pub fn key(piece: &Piece) -> String {
    match piece.id {
        Some(Id::Character(id)) => format!("c{id}"),
        Some(Id::Object(id)) => format!("o{id}"),
        None => String::new(),
    }
}

pub fn character(piece: &Piece) -> Option<u32> {
    match piece.id {
        Some(Id::Character(id)) => Some(id),
        _ => None,
    }
}

/// The condition that has a piece down, if any.
fn down<'a>(piece: &Piece, figures: &'a [Figure]) -> Option<&'a str> {
    figures::down(figures.iter().find(|it| Some(it.id) == character(piece))?)
}

/// Such as `2.5 m`.
fn measure(map: &Map, length: impl Into<i64>) -> String {
    format!("{} {}", points::length(length), map.unit)
}
