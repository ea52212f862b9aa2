//! Each command's verbs, its check and its outcome, and what fills commands in for people: choices,
//! tactics and rosters.

pub mod add;
pub mod aid;
mod args;
pub mod armour;
pub mod attack;
mod candidates;
pub mod choices;
mod claims;
pub mod correct;
pub mod counters;
pub mod deeds;
pub mod effects;
pub mod feat;
pub mod fields;
pub mod guide;
pub mod health;
pub mod holds;
pub mod initiative;
pub mod making;
mod manoeuvres;
pub mod moving;
pub mod packing;
pub mod rank;
pub mod reports;
pub mod roster;
pub mod smash;
pub mod submit;
pub mod tactics;
pub mod wait;
pub mod worksheets;
