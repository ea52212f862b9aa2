//! The wording of sheets, and wording that several rules share.

pub mod attacks;
pub mod beats;
pub mod brief;
pub mod career;
pub mod effects;
pub mod grappling;
pub mod harm;
pub mod holds;
pub mod making;
pub mod objects;
pub mod powers;
pub mod projects;
pub mod ratings;
pub mod sheet;
pub mod sighting;
pub mod surroundings;
pub mod time;
pub mod uses;
