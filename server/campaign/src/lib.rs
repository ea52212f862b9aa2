//! One owner per loaded campaign: commands, seats, undo, snapshots and subscriptions.
//!
//! [`Library`] finds and loads campaigns. Each loaded [`Campaign`] has one task, its owner, which
//! alone decides commands and appends to its log. After every sync the owner publishes the new
//! state; readers and subscribers work from that and from the log, and never wait for the owner.
//!
//! Nothing here knows of gRPC or of any particular game.

mod backup;
mod caller;
mod campaign;
mod changes;
mod checking;
mod decide;
mod dice;
mod entry;
mod export;
mod faults;
mod filter;
mod foresight;
mod founding;
mod fresh_dice;
mod heavy;
mod history;
mod inviting;
mod library;
mod limits;
mod lines;
mod listing;
mod outside;
mod owner;
mod paging;
mod recent;
mod redecide;
mod replay;
mod restore;
mod retries;
mod rewind;
mod salvage;
mod seats;
mod seen;
mod shelves;
mod state;
mod stored_bytes;
mod subscription;
mod viewpoint;
mod views;

pub use caller::{Caller, Pass};
pub use campaign::Campaign;
pub use changes::{Chart, ChartPoint, ChartSpan};
pub use faults::{internal as internal_fault, timed_out};
pub use library::{Library, Options};
pub use limits::Limits;
pub use outside::{Outside, System};
pub use restore::Restored;
pub use salvage::{EndedToken, Salvaged, salvage};
pub use seen::Seen;
pub use subscription::Update;
