//! Rosters: characters as people write them down, in a spreadsheet or as stat blocks.
//!
//! A game says only what its [`Column`]s are. Each character then goes through the game's own `add`
//! and `set`, so a roster can hold nothing that those would refuse.

mod blocks;
pub(crate) mod character_file;
mod column;
mod export;
mod records;
mod rows;

pub use column::{Column, Entry};
pub(crate) use export::export;
pub(crate) use records::{entry, fault, records};

/// The most values for one character. Tracing a fault tries each of them.
const MAX_CELLS: usize = 500;

/// One character, as found in the text.
#[derive(Default)]
pub(crate) struct Record {
    /// Where it starts, from 1.
    pub row: usize,
    pub cells: Vec<Cell>,
    /// Whatever was not understood.
    pub notes: Vec<String>,
}

/// One value of a record.
#[derive(Clone)]
pub(crate) struct Cell {
    pub row: usize,
    /// What the text calls its column.
    pub label: String,
    pub column: Column,
    pub value: String,
}

pub(crate) fn with_shared_columns(own: Vec<Column>) -> Vec<Column> {
    [column::FIRST.to_vec(), own, vec![column::NOTES]].concat()
}
