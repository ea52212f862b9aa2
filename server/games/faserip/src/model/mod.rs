//! The state, how events change it, the chart and the other tables, and their keywords.

pub mod abilities;
pub mod armour_damage;
pub mod columns;
pub mod defence;
mod fight;
pub mod gathering;
pub mod materials;
pub mod notation;
pub mod ranks;
mod record;
mod roll;
pub mod settings;
mod state;
pub mod time;
pub mod turn;

pub use fight::Fight;
pub use roll::Roll;
pub use state::{Character, Faserip, MAX_EFFECTS};
