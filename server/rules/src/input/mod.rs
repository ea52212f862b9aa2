//! Checking what people type, and refusing it.

pub mod names;
mod refusal;

pub use longbox_proto::v1::ErrorReason as Reason;
pub use refusal::{Checkpoint, Decided, Refusal, forbidden};
