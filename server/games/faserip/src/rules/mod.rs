//! The steps that roll and record, which commands, answers and the passing of time share.

pub mod actions;
pub mod aid;
pub mod armour_damage;
pub mod clock;
pub mod damage;
pub mod defence;
pub mod departure;
pub mod doses;
pub mod effects;
pub mod fields;
pub mod flight;
pub mod gathering;
pub mod health;
pub mod holds;
pub mod initiative;
pub mod rolls;
pub mod sheet;
pub mod turns;
