//! How the values on a sheet came to be: `why`, and the charts.
//!
//! An [index](index) says which commits changed which field. Only the blocks that hold those are
//! folded again, so the cost follows the number of changes shown and not the length of the history.

mod charts;
mod index;
mod reading;
mod upkeep;
mod watching;
mod why;

pub use charts::{Chart, ChartPoint, ChartSpan};
pub(crate) use upkeep::keep_indexes_up;
