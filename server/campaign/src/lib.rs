//! One owner per loaded campaign: commands, seats, undo, snapshots and subscriptions.
//!
//! [`Library`] finds and loads campaigns. Each loaded [`Campaign`] has one task, its owner, which
//! alone decides commands and appends to its log. After every sync the owner publishes the new
//! state; readers and subscribers work from that and from the log, and never wait for the owner.
//!
//! Nothing here knows of gRPC or of any particular game.

mod caller;
mod campaign;
mod changes;
mod decide;
mod dice;
mod entry;
mod export;
mod faults;
mod filter;
mod foresight;
mod founding;
mod history;
mod inviting;
mod library;
mod listing;
mod outside;
mod owner;
mod paging;
mod redecide;
mod retries;
mod seats;
mod spare_time;
mod state;
mod subscription;
mod viewpoint;

pub use caller::{Caller, Pass};
pub use campaign::Campaign;
pub use library::{Library, Options};
pub use outside::{Outside, System};
