//! Each command's verb, check and outcome; and the choices, tactics and rosters that are made of commands.

pub mod add;
mod args;
pub mod attack;
pub mod award;
pub mod care;
pub mod choices;
mod claims;
pub mod correct;
mod correct_wounds;
pub mod creation;
pub mod deeds;
pub mod describe;
pub mod effects;
pub mod hazards;
pub mod improvement;
pub mod projects;
pub mod reload;
pub mod reports;
pub mod roster;
pub mod subjects;
pub mod tactics;
pub mod tasks;
pub mod wait;
pub mod weapon_add;
pub mod wound;
