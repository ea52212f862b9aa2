//! What a page knows of its table: who is seated, where things are, and what they may ask for.

pub mod acting;
pub mod address;
pub mod filled;
pub mod map_lines;
pub mod premise;
pub mod scene_feed;
mod seated;
pub mod verb_form;
mod view;

pub use seated::{Seated, seat_in};
pub use view::View;
