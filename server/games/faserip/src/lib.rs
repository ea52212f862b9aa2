//! A chat community's house rules for FASERIP, as posted by Ebon.
//!
//! Everything is a d100 on a rank's column of one chart: `model::ranks` is that chart, and
//! `rules::rolls` rolls on it. These players read replies in chat, so each is a few short lines.
//!
//! The crate is in layers, and each imports only those above it in this table.
//!
//! | Layer | Holds |
//! |---|---|
//! | `model` | the state, how events change it, the chart and the other tables, and their keywords |
//! | `stats` | what is worked out from the state: ranks as they stand, attacks, defences, reach, what fits a Turn |
//! | `text` | the wording of events, offers, sheets and reports |
//! | `rules` | the steps that roll and record: defence, damage, Health, holds, Turns and the clock |
//! | `commands` | each command's verbs, its check and its outcome; choices, tactics and rosters |
//! | `game` | lists the commands, and sends each call from the table to its rule |
//!
//! There is no `content` layer: a power is a name and a rank on a sheet, with no rule of its own.
//!
//! Comments cite the rules by id, such as FA-FEAT-01; ids like FA-R08 are longbox's own rulings.

mod commands;
mod game;
mod model;
mod rules;
mod stats;
mod text;

use longbox_proto::faserip::v1 as proto;

pub use model::Faserip;

type Table = longbox_rules::Table<Faserip>;
type Checking<'a> = longbox_rules::Checking<'a, Faserip>;
type Decision<'a> = longbox_rules::Decision<'a, Faserip>;

/// The game, as the server registers it. Making it here has the shared rules compiled with this crate,
/// which is optimised for speed, and not with the server, which is optimised for size.
#[inline(never)]
pub fn ruleset() -> longbox_rules::Ruleset {
    longbox_rules::Ruleset::of::<Faserip>()
}
