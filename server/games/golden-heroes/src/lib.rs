//! The rules of Golden Heroes, the superhero game by Simon Burley and Peter Haines.
//!
//! The rules are small functions, gathered in lists. To add one, write its file and list it:
//!
//! | To add | Write a | And list it in |
//! |---|---|---|
//! | a power | `Power` | `powers::ALL` |
//! | a spell, or another deed of a power | `Use` | its power |
//! | a Combat Response | `Response` | `responses::COMMON`, or its power |
//! | a step of an attack or of harm | `Stage` | `attack::STAGES` or `harm::STAGES` |
//! | what follows a Magic or Mental Attack | `Stakes` | its power |
//! | a spell or a psi power | `Use` | `powers::magic` or `powers::psi` |
//! | a prompt | `Question` | `questions::ALL` |
//! | a command | `Verb` and a function | `game` |
//!
//! Comments cite the rules by id, such as GH-RESP-03; ids like GH-R08 are longbox's own rulings.

mod arsenal;
mod attack;
mod calendar;
mod career;
mod cast;
mod chance;
mod character;
mod choices;
mod contest;
mod criticals;
mod effects;
mod figures;
mod flight;
mod force_fields;
mod game;
mod harm;
mod hero_points;
mod holds;
mod index;
mod making;
mod movement;
mod pools;
mod powers;
mod questions;
mod recovery;
mod responses;
mod risk;
mod settings;
mod sheet;
mod sizes;
mod state;
mod sum;
mod surroundings;
mod tables;
mod tactics;
mod time;
mod uses;
mod weapons;

use longbox_proto::golden_heroes::v1 as proto;
use longbox_rules::forbidden;

pub use state::GoldenHeroes;

type Table = longbox_rules::Table<GoldenHeroes>;
type Decision<'a> = longbox_rules::Decision<'a, GoldenHeroes>;
