//! What is worked out from the state. Nothing here records or rolls.

pub mod ammunition;
pub mod armour;
pub mod check;
pub mod creation;
pub mod due;
pub mod movement;
pub mod reach;
pub mod skills;
pub mod turns;
pub mod values;
pub mod weapons;
pub mod wounds;
