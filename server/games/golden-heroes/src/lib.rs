//! The rules of Golden Heroes, the superhero game by Simon Burley and Peter Haines.
//!
//! The crate is in layers, and each imports only those above it in this table.
//!
//! | Layer | Holds |
//! |---|---|
//! | `model` | the state, how events change it, and the book's tables and units |
//! | `stats` | what is worked out from the state, and cached; the types of the hooks, and the registry |
//! | `text` | the wording of sheets, and wording that several rules share |
//! | `rules` | attacks, harm, holds, time, surroundings, careers and making heroes |
//! | `content` | powers, spells, Combat Responses, weapons and templates |
//! | `commands` | each command's verb, its decision, and the choices that it offers |
//! | `game` | fills the registry with content, and sends each command to its decision |
//!
//! Nothing before `content` names a power. It finds them in `stats::registry` and calls their hooks.
//!
//! | To add | Write a | And list it in |
//! |---|---|---|
//! | a power | `Power` | `content::powers::ALL` |
//! | a spell, or another deed of a power | `Use` | its power |
//! | what follows a Magic or Mental Attack | `Stakes` | its power |
//! | a Combat Response | `Response` | `content::responses::COMMON`, or its power |
//! | a step of an attack or of harm | `Stage` | `STAGES` in `rules::attack` or `rules::harm` |
//! | an effect or a memory that a rule looks for | `EffectKey` | its power's `plain_effects`, if `effect start` could make its like |
//! | a prompt | `Question` | `rules::questions::ALL` |
//! | a command | `Verb` and a `GameCommand`, in `commands` | `game` |
//!
//! Comments cite the rules by id, such as GH-RESP-03; ids like GH-R08 are longbox's own rulings.

mod commands;
mod content;
mod game;
mod model;
mod rules;
mod stats;
mod text;

use longbox_proto::golden_heroes::v1 as proto;
use longbox_rules::forbidden;

pub use model::GoldenHeroes;

/// The game, as the server registers it. Making it here has the shared rules compiled with this crate,
/// which is optimised for speed, and not with the server, which is optimised for size.
#[inline(never)]
pub fn ruleset() -> longbox_rules::Ruleset {
    longbox_rules::Ruleset::of::<GoldenHeroes>()
}
