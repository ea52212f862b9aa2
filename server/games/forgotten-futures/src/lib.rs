//! The rules of Forgotten Futures, the scientific romance game by Marcus Rowland.
//!
//! Nearly everything is one roll of 2D6 on one table: `odds` is that table, and `check` rolls on it and
//! tells the result. Comments cite the rules by id, such as FF-TASK-01; ids like FF-R08 are longbox's
//! own rulings.

mod armour;
mod bonus;
mod check;
mod choices;
mod clock;
mod combat;
mod creation;
mod damage;
mod effects;
mod game;
mod hazards;
mod improvement;
mod odds;
mod projects;
mod settings;
mod sheet;
mod skills;
mod state;
mod subjects;
mod tactics;
mod tasks;
mod values;
mod weapons;
mod wounds;

use longbox_proto::forgotten_futures::v1 as proto;

pub use state::ForgottenFutures;

type Table = longbox_rules::Table<ForgottenFutures>;
type Decision<'a> = longbox_rules::Decision<'a, ForgottenFutures>;
