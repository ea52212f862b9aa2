//! The words that go with facts and offers. None are made unless someone will read them.

mod offer;
mod sum;
mod telling;

pub use offer::Offer;
pub use sum::Sum;
pub use telling::{Telling, Told};
