//! Markup. Everything goes through `maud`, which escapes it; nothing here is ever `PreEscaped`.

pub mod board;
pub mod cast;
pub mod chart;
mod deeds;
pub mod feed;
mod fields;
mod figures;
pub mod frame;
mod help;
pub mod inbox;
pub mod latest;
pub mod manual;
pub mod map;
pub mod menu;
pub mod notes;
pub mod odds;
pub mod pictures;
mod prompts;
pub mod reply;
pub mod scenes;
pub mod sheet;
mod step;
pub mod verb_form;
pub mod verb_list;
pub mod worksheet;

use maud::{Markup, html};

pub use crate::words::plain;

/// The server's sentences put what can be typed in backquotes.
pub fn prose(text: &str) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @if is_paired {
            @for (place, part) in text.split('`').enumerate() {
                @if place % 2 == 1 { code { (part) } } @else { (part) }
            }
        } @else { (text) }
    }
}
