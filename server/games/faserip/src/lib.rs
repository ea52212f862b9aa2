//! A chat community's house rules for FASERIP, as posted by Ebon.
//!
//! Everything is a d100 on a rank's column of one chart: `ranks` is that chart, and `roll` rolls on it.
//! These players read replies in chat, so each is a few short lines. Comments cite the rules by id,
//! such as FA-FEAT-01; ids like FA-R08 are longbox's own rulings.

mod armour;
mod attack;
mod choices;
mod clock;
mod effects;
mod feats;
mod figures;
mod game;
mod health;
mod holds;
mod opposed;
mod ranks;
mod roll;
mod settings;
mod sheet;
mod state;
mod tactics;
mod turns;

use longbox_proto::faserip::v1 as proto;

pub use state::Faserip;

type Table = longbox_rules::Table<Faserip>;
type Decision<'a> = longbox_rules::Decision<'a, Faserip>;
