//! Time: the campaign's clock, the Round, and each character's Frames.

pub mod acts;
pub mod clock;
pub mod costume;
mod fight;
mod frames;
pub mod round;
pub mod slots;
pub mod span;
pub mod turn;

pub use fight::Fight;
pub use frames::Frames;
pub use slots::Slots;
