//! The game week.

use crate::model::{Table, span};

/// The game week, from 1.
pub fn week(table: &Table) -> u64 {
    table.game.clock / span::WEEK + 1
}
