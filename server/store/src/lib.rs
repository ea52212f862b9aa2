//! Durable storage for campaign logs.
//!
//! A store holds opaque records in numbered order and knows nothing of what is in them. [`Log`]
//! says what a store promises; [`SledLog`] keeps that promise in a local folder.

mod log;
mod sled_log;

pub use log::{Listing, Log, LogId, StoreError};
pub use sled_log::{Loss, OpenError, SledLog};
