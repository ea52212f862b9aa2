//! Grabbing, grappling, binding and lifting beings.

pub mod binding;
pub mod choices;
pub mod lift;
pub mod orders;
pub mod struggle;
