//! What every longbox game shares: names, prompts, audiences, views and table lines.
//!
//! A game implements [`Game`]. Its rules run inside a [`Decision`], which rolls dice and records
//! events; its state changes only by folding those events. Nothing here does I/O or reads a clock.

mod answering;
mod any_table;
mod audience;
mod autoplay;
mod commands;
mod completing;
mod decision;
mod fields;
pub mod foresight;
mod game;
pub mod identity;
pub mod language;
pub mod names;
mod physical_dice;
mod prompt;
mod refusal;
mod rolling;
mod roster;
pub mod rosters;
mod scratch;
mod settings;
mod sheet;
mod sum;
mod table;
mod telling;
mod timescale;
pub mod twins;
mod view;

pub use any_table::{AnyTable, Checkpoint, Ruleset};
pub use audience::{Readers, Secrecy, Viewer};
pub use autoplay::{Fate, Tactics};
pub use decision::{Decided, Decision};
pub use fields::{Extent, field_value, field_values, find_field};
pub use game::{Game, Issuer, Place, Report, TurnOrder};
pub use longbox_proto::v1::ErrorReason as Reason;
pub use prompt::{Offer, Prompt, PromptId, Prompts};
pub use refusal::{Refusal, forbidden};
pub use rolling::{Dice, Throw};
pub use roster::{Character, CharacterId, Enrolment, Roster};
pub use scratch::ScratchDice;
pub use settings::{Setting, Settings, Takes};
pub use sheet::{Sheet, Vitals};
pub use sum::Sum;
pub use table::Table;
pub use telling::{Telling, Told};
pub use timescale::Timescale;
pub use view::choice;
