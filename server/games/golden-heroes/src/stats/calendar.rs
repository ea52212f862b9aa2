//! The game week.

use crate::model::Table;

/// The game week, from 1.
pub fn week(table: &Table) -> u64 {
    table.game.week()
}
