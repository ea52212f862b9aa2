//! Spending time, and letting it pass.

pub mod acts;
pub mod costume;
pub mod pass;
pub mod wait;
