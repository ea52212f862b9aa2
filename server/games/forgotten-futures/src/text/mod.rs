//! The wording of sheets, reports and events. None of it is built in odds or a simulation.

pub mod attack;
pub mod beats;
pub mod brief;
pub mod career;
pub mod effects;
pub mod projects;
pub mod reports;
pub mod rolls;
pub mod round;
pub mod sheet;
pub mod skills;
pub mod time;
pub mod weapons;
pub mod wounds;
