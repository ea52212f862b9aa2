//! The archive: a heading, then a commit a line, in JSON Lines. `docs/archive.md` specifies it.

mod lines;
mod object;
mod reader;

pub use lines::{Heading, write_commit};
pub use reader::{Flaw, Reader};
