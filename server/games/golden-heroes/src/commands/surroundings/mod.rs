//! Objects, vehicles and falls.

pub mod choices;
mod escapes;
pub mod falls;
pub mod handling;
pub mod hazards;
pub mod objects;
pub mod obstacles;
pub mod smash;
pub mod vehicles;
