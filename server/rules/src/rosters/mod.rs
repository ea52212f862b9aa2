//! Rosters: characters as people write them down, in a spreadsheet or as stat blocks.
//!
//! A game says only what its [`Column`]s are. Each character then goes through the game's own `add`
//! and `set`, so a roster can hold nothing that those would refuse.

mod blocks;
mod column;
mod import;
mod rows;

use longbox_proto::v1::{ExportRosterResponse, RosterRow};

pub use column::{Column, Entry};

use crate::sheet::Sight;
use crate::{Character, Checkpoint, Decided, Game, Table, Viewer, field_value};

/// The most values for one character. Tracing a fault tries each of them.
const MAX_CELLS: usize = 500;

/// One character, as found in the text.
#[derive(Default)]
struct Record {
    /// Where it starts, from 1.
    row: usize,
    cells: Vec<Cell>,
    /// Whatever was not understood.
    notes: Vec<String>,
}

/// One value of a record.
#[derive(Clone)]
struct Cell {
    row: usize,
    /// What the text calls its column.
    label: String,
    column: Column,
    value: String,
}

fn columns<G: Game>() -> Vec<Column> {
    [column::FIRST.to_vec(), G::columns(), vec![column::NOTES]].concat()
}

/// Every sheet that the viewer sees, less the columns that nobody fills.
pub(crate) fn export<G: Game>(
    table: &Table<G>,
    viewer: &Viewer,
    checkpoint: Checkpoint,
) -> Decided<ExportRosterResponse> {
    let keys: Vec<&str> = columns::<G>()
        .iter()
        .filter(|column| column.is_exported)
        .map(|column| column.key)
        .collect();
    let seen = table
        .roster
        .iter()
        .filter(|found| table.sight(viewer, found.id) >= Sight::Sheet);
    let row_of = |character: &Character| {
        let sheet = table.sheet_in_place(viewer, character, None);
        let mut given = G::cells(table, character.id)?;
        given.push((
            "hidden",
            if character.hidden { "yes" } else { "" }.to_owned(),
        ));
        let cell = |key: &&str| match given.iter().find(|(given, _)| given == key) {
            Some((_, value)) => value.clone(),
            None => field_value(&sheet, key).unwrap_or_default(),
        };
        Some(keys.iter().map(cell).collect())
    };
    let mut rows: Vec<Vec<String>> = Vec::new();
    for character in seen {
        checkpoint()?;
        rows.extend(row_of(character));
    }
    let filled: Vec<usize> = (0..keys.len())
        .filter(|&place| place == 0 || rows.iter().any(|row| !row[place].is_empty()))
        .collect();
    let cells = |row: &Vec<String>| filled.iter().map(|&place| row[place].clone()).collect();
    Ok(ExportRosterResponse {
        columns: filled.iter().map(|&place| keys[place].to_owned()).collect(),
        rows: rows
            .iter()
            .map(|row| RosterRow { cells: cells(row) })
            .collect(),
        next_page_token: String::new(),
    })
}
