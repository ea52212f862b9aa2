//! Time: the campaign's clock, the Round, and each character's Frames.

pub mod clock;
pub mod initiative;
pub mod round;
pub mod slots;
pub mod turn;
