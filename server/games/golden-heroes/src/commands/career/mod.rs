//! A hero's life between fights.

pub mod args;
pub mod bounty;
pub mod dups;
pub mod projects;
pub mod rate;
pub mod repute;
pub mod resources;
pub mod rewards;
