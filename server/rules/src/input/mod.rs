//! Checking what people type, and refusing it.

mod amount;
mod correction;
pub mod names;
mod partial;
pub mod points;
mod refusal;
mod spelling;

pub use amount::Amount;
pub use correction::{Correction, Items};
pub use longbox_proto::v1::ErrorReason as Reason;
pub use refusal::{Checkpoint, Decided, Refusal, forbidden};
