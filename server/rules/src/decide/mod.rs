//! Deciding a command: checking it, rolling for it, and recording what happens.

mod answering;
mod autoplay;
mod checking;
mod command;
mod decision;
mod dispatch;
mod enrolling;
mod game;
mod identity;
mod importing;
mod physical_dice;
mod rolling;
mod scratch;

pub use autoplay::{Fate, Tactics};
pub use checking::Checking;
pub use command::{AnyCommand, GameCommand, Issuer};
pub use decision::Decision;
pub(crate) use dispatch::decide;
pub use enrolling::Enrolment;
pub use game::Game;
pub(crate) use rolling::bad_notation;
pub use rolling::{Dice, Throw};
pub use scratch::ScratchDice;
