//! Replies, recaps, roster files and audit reports, as people read and keep them.
//!
//! The command line, the web table and the API all use these, so they cannot differ. They work on the
//! API's messages, do no I/O, and know no rules.

pub mod audit;
pub mod layout;
pub mod recap;
pub mod render;
pub mod roster_file;
pub mod text;
