//! Recaps, roster files and audit reports, as people read and keep them.
//!
//! The command line and the web table both use these, so the two cannot differ. They work on the
//! API's messages, do no I/O, and know no rules.

pub mod audit;
pub mod recap;
pub mod roster_file;
pub mod text;
