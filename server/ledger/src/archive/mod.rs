//! The archive: a heading, a commit a line, and then any pictures, in JSON Lines. `docs/archive.md` specifies it.

mod commit_line;
mod lines;
mod object;
mod reader;

pub use commit_line::write_commit;
pub use lines::{Heading, write_picture};
pub use reader::{Flaw, Reader};
