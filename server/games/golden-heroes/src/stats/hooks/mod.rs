//! The types that content fills in, and that the rules call.

pub mod ask;
pub mod attack;
pub mod bars;
pub mod power;
pub mod response;
pub mod touch;
pub mod trial;
pub mod uses;
pub mod weapon;
