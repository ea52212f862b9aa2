//! What is rolled on: a rank, and the shifts to it.

use super::ranks;
use crate::proto::{Column, Rank, Shift};

/// Adds a shift, unless it is none.
pub fn shift(column: &mut Column, name: &str, columns: i32) {
    if columns != 0 {
        column.shifts.push(Shift {
            name: name.to_owned(),
            columns,
        });
    }
}

/// The shifts are added up, and the rank moved once (FA-RANK-04).
pub fn rank_of(column: &Column) -> Rank {
    ranks::shifted(
        column.rank(),
        column.shifts.iter().map(|shift| shift.columns).sum(),
    )
}
