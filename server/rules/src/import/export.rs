//! Writing the sheets out as a roster.

use longbox_proto::v1::{ExportRosterResponse, RosterRow};

use super::{Column, with_shared_columns};
use crate::view::Sight;
use crate::{Character, CharacterId, Checkpoint, Decided, GameViews, Table, Viewer, field_value};

/// A character's cells, where they are not the sheet's fields of the same keys.
type Cells = Option<Vec<(&'static str, String)>>;

/// Every sheet that the viewer sees, less the columns that nobody fills.
pub(crate) fn export<G: GameViews>(
    table: &Table<G>,
    viewer: &Viewer,
    columns: Vec<Column>,
    cells_of: fn(&Table<G>, CharacterId) -> Cells,
    checkpoint: Checkpoint,
) -> Decided<ExportRosterResponse> {
    let keys: Vec<&str> = with_shared_columns(columns)
        .iter()
        .filter(|column| column.is_exported)
        .map(|column| column.key)
        .collect();
    let seen = table
        .cast
        .iter()
        .filter(|found| table.sight(viewer, found.id) >= Sight::Sheet);
    let row_of = |character: &Character| {
        let sheet = table.sheet_in_place(viewer, character, None);
        let mut given = cells_of(table, character.id)?;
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
