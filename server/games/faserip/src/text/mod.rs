//! The wording of events, offers, sheets and reports. None of it is built for odds or a simulation.

pub mod armour;
pub mod attacks;
pub mod beats;
pub mod brief;
pub mod effects;
pub mod health;
pub mod reports;
pub mod rolls;
pub mod sheet;
pub mod turns;

use std::fmt::Display;

use longbox_rules::{CharacterId, Telling};

use crate::Table;

/// A headline that starts with a character's name: `Brick` and `lets go`.
pub fn headline(table: &Table, who: CharacterId, does: impl Display) -> Telling {
    Telling::headline([who], format!("{} {does}", table.name(who)))
}

/// A detail on a character's own line: `Brick: wakes`.
pub fn detail(table: &Table, who: CharacterId, text: impl Into<String>) -> Telling {
    Telling::detail([who], table.name(who), text)
}

/// What `--quiet` prints for something that either works or does not.
fn outcome(succeeded: bool) -> &'static str {
    if succeeded { "success" } else { "failure" }
}
