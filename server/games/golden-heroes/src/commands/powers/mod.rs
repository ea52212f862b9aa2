//! Using, switching and releasing powers.

pub mod luck;
pub mod release;
pub mod switch;
pub mod use_power;
