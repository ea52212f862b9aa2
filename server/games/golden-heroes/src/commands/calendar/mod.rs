//! Game weeks, scenarios and the referee's lists.

pub mod hooks;
pub mod leads;
pub mod life_events;
pub mod review;
pub mod scenario;
pub mod week;
