//! The table language: lines that people type, read into typed commands and questions.
//!
//! Reading a line needs no state. Names are resolved when the command is decided, so a line and its
//! typed equivalent are the same command, and a retried line reads the same way. Only a line that is
//! then refused is read again with the table in view, by `rereading`.

mod aliases;
mod amending;
mod arg;
mod asking;
mod choice;
mod client_verbs;
mod help;
mod language;
mod manual;
mod parameter;
mod placing;
mod queued_line;
mod request;
pub(crate) mod rereading;
pub mod shared;
mod slips;
mod sorting;
mod story_text;
mod topics;
mod verb;
mod words;

pub use arg::Arg;
pub use asking::{Asking, candidate};
pub use choice::Choice;
pub use language::{Language, MAX_LINE};
pub use longbox_proto::v1::Candidate;
pub use manual::Manual;
pub use parameter::Parameter;
pub(crate) use parameter::Source;
pub use request::{Lookup, Question, Request};
pub use topics::{Guide, Topic};
pub use verb::{Reads, Verb};
pub use words::Words;
