//! Using powers, and switching them on and off.

pub mod call;
pub mod measuring;
pub mod switch;
