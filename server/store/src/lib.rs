//! Durable storage for campaign logs.
//!
//! A store holds opaque records in numbered order and knows nothing of what is in them. [`Log`]
//! says what a store promises; [`SledLog`] keeps that promise in a local folder, and
//! [`PostgresLog`] in a database that several servers share.

mod log;
mod postgres;
mod sled_log;

pub use log::{Alarm, Compacted, Listing, Log, LogId, PictureId, StoreError, Tip};
pub use postgres::{DatabaseError, PostgresLog};
pub use sled_log::{Loss, OpenError, Remains, SledLog, carve, compact};
