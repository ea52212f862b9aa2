//! The steps that commands are made of. One that takes a `Checking` never rolls.

pub mod actions;
pub mod ammunition;
pub mod attack;
pub mod bonus;
pub mod check;
pub mod clock;
pub mod damage;
pub mod departure;
pub mod doses;
pub mod effects;
pub mod hazards;
pub mod projects;
pub mod recovery;
pub mod round;
pub mod sheet;
pub mod training;
pub mod wounds;
