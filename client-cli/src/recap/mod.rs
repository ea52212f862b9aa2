//! Writing play up for a forum.
//!
//! A [`Chronicle`] reads commits into what happened, by the beats that the server gives their events.
//! [`tell`] puts that into words, and [`in_full`] gives a commit's whole working instead. Both write a
//! [`Post`], which is the only thing that knows any markup.

mod cast;
mod chronicle;
mod moment;
mod passage;
mod post;
pub mod stretch;
mod telling;
mod verdict;
mod working;

pub use chronicle::Chronicle;
pub use post::{Markup, Post};
pub use telling::tell;
pub use working::in_full;
