//! What is worked out from the state. Nothing here rolls or records.
//!
//! None of it is cached: a rank as it stands is one look at a short sheet.

pub mod actions;
pub mod aid;
pub mod armour;
pub mod attack;
pub mod bearing;
mod character;
pub mod conditions;
pub mod defence;
pub mod reach;

pub use character::{MAX_HEALTH, Stats, check_is_in_play, column, full_health};
