//! The rules of Forgotten Futures, the scientific romance game by Marcus Rowland.
//!
//! Nearly everything is one roll of 2D6 on one table: `model::roll_table` is that table, and
//! `rules::check` rolls on it. The crate is in layers, and each imports only those above it here.
//!
//! | Layer | Holds |
//! |---|---|
//! | `model` | The state, how events change it, and the book's tables and units |
//! | `stats` | What is worked out from the state, such as a skill's rating or a weapon's Effect |
//! | `text` | The wording of sheets, of reports, and of events that take more than a line |
//! | `rules` | Rolls, attacks, wounds, hazards, projects and the clock |
//! | `content` | The book's weapons, armour and hazards, as data |
//! | `commands` | Each command's verb, check and outcome; and the choices, tactics and rosters made of them |
//! | `game` | Lists the commands, and hands the content to the layers before it through `model::Catalogue` |
//!
//! To add a weapon, a piece of armour or a hazard, add a row in `content`. To add a command, write its
//! `Verb` and its `GameCommand` in `commands`, and list it in `game`.
//!
//! Comments cite the rules by id, such as FF-TASK-01; ids like FF-R08 are longbox's own rulings.

mod commands;
mod content;
mod game;
mod model;
mod rules;
mod stats;
mod text;

use longbox_proto::forgotten_futures::v1 as proto;

pub use model::ForgottenFutures;

type Table = longbox_rules::Table<ForgottenFutures>;
type Checking<'a> = longbox_rules::Checking<'a, ForgottenFutures>;
type Decision<'a> = longbox_rules::Decision<'a, ForgottenFutures>;

/// The game, as the server registers it. Making it here has the shared rules compiled with this crate,
/// which is optimised for speed, and not with the server, which is optimised for size.
#[inline(never)]
pub fn ruleset() -> longbox_rules::Ruleset {
    longbox_rules::Ruleset::of::<ForgottenFutures>()
}
