//! Deciding a command: checking it, rolling for it, and recording what happens.

mod answering;
mod autoplay;
mod checking;
mod claims;
mod command;
mod confinement;
mod decision;
mod defeat;
mod dispatch;
mod enrolling;
mod game;
mod hurting;
mod identity;
mod importing;
mod physical_dice;
mod rolling;
mod routing;
mod scenes;
mod scratch;
mod sending;
mod several;
mod speaking;
mod verdicts;
mod waiting;

pub use autoplay::{Fate, Tactics};
pub use checking::Checking;
pub use claims::Claims;
pub use command::{AnyCommand, GameCommand, Issuer};
pub use decision::Decision;
pub(crate) use dispatch::{decide, decide_from, decide_on_trust};
pub use enrolling::Enrolment;
pub use game::Game;
pub(crate) use rolling::bad_notation;
pub use rolling::{Dice, Throw};
pub(crate) use routing::is_campaign_wide;
pub use scratch::ScratchDice;
