//! Writing play up for a forum.
//!
//! [`read`] finds what a [`Request`] asks for, and reads its commits into a chronicle of what happened,
//! by the beats that the server gives their events. [`Recap::tell`] puts that into words as a [`Post`],
//! which is the only thing that knows any markup.

mod cast;
mod chronicle;
mod moment;
mod passage;
mod post;
mod reading;
mod source;
mod stretch;
mod telling;
mod verdict;
mod working;

pub use post::{Block, Line, Markup, Post};
pub use reading::{Recap, Request, Span, read};
pub use source::{Error, Source};
