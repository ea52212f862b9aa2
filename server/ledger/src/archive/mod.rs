//! The archive: a heading, a commit a line, and then any pictures, in JSON Lines. `docs/archive.md` specifies it.

mod lines;
mod object;
mod reader;

pub use lines::{Heading, write_commit, write_picture};
pub use reader::{Flaw, Reader};
