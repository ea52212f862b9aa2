//! One owner per loaded campaign: commands, seats, undo, snapshots and subscriptions.
//!
//! [`Library`] finds and loads campaigns. Each loaded [`Campaign`] has one task, its owner, which
//! alone decides commands and appends to its log. After every sync the owner publishes the new
//! state; readers and subscribers work from that and from the log, and never wait for the owner.
//!
//! Nothing here knows of gRPC or of any particular game. Each folder imports only those above it:
//!
//! | Folder | Holds |
//! |---|---|
//! | `access` | Tokens, and limits on callers |
//! | `files` | Reading uploaded maps and pictures |
//! | `heavy` | Fair turns on the cores, for reads that take long |
//! | `state` | A commit, and the state that commits are folded into |
//! | `history` | Reading the log, and folding it to any revision |
//! | `decide` | From a command to the next commit |
//! | `loaded` | A campaign in memory, with its owner |
//! | `calls` | Lines, uploads, views, streams, exports, audits and odds |
//! | `library` | Finding, making, waking, backing up and restoring campaigns |

mod access;
mod calls;
mod decide;
mod faults;
mod files;
mod heavy;
mod history;
mod library;
mod loaded;
mod outside;
mod state;

pub use access::caller::{Caller, Credentials, Pass, Speaker};
pub use access::limits::Limits;
pub use calls::changes::{Chart, ChartPoint, ChartSpan};
pub use calls::next_undo::Undoable;
pub use calls::preview::Preview;
pub use calls::subscription::Update;
pub use faults::{internal as internal_fault, shutting_down, timed_out};
pub use files::MAX_FILE_BYTES;
pub use library::checking::Checked;
pub use library::restore::Restored;
pub use library::salvage::{EndedToken, Salvaged, salvage};
pub use library::{Library, Options};
pub use loaded::Campaign;
pub use outside::{Outside, System};
pub use state::seen::Seen;
