//! The words that go with facts and offers. None are made unless someone will read them.

pub mod beats;
mod offer;
pub mod story;
mod sum;
mod telling;

pub use offer::Offer;
pub use sum::Sum;
pub use telling::{Telling, Told};
