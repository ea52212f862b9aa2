//! Each command's verb, the reading of its line, its decision, and the choices that it offers.

pub mod calendar;
pub mod career;
pub mod choices;
pub mod combat;
pub mod effects;
pub mod guide;
pub mod heal;
pub mod holds;
pub mod making;
pub mod manoeuvres;
pub mod modifiers;
pub mod packing;
pub mod powers;
pub mod sheet;
pub mod surroundings;
pub mod tactics;
pub mod targeting;
pub mod time;
pub mod treatment;
pub mod worksheets;
