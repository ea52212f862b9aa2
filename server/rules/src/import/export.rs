//! Writing the sheets out as a roster.

use std::collections::BTreeMap;

use longbox_proto::v1::{ExportRosterResponse, RosterRow};

use super::{Column, with_shared_columns};
use crate::view::Sight;
use crate::{
    Character, CharacterId, Checkpoint, Decided, GameViews, SceneId, Table, Viewer, field_value,
};

/// A character's cells, where they are not the sheet's fields of the same keys.
type Cells = Option<Vec<(&'static str, String)>>;

/// Every sheet that the viewer sees in one scene or anywhere, less the columns that nobody fills.
pub(crate) fn export<G: GameViews>(
    table: &Table<G>,
    viewer: &Viewer,
    only: Option<SceneId>,
    columns: Vec<Column>,
    cells_of: fn(&Table<G>, CharacterId) -> Cells,
    checkpoint: Checkpoint,
) -> Decided<ExportRosterResponse> {
    let keys: Vec<&str> = with_shared_columns(columns)
        .iter()
        .filter(|column| column.is_exported)
        .map(|column| column.key)
        .collect();
    let row_of = |table: &Table<G>, character: &Character| {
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
    let mut by_id: BTreeMap<CharacterId, Vec<String>> = BTreeMap::new();
    let scenes = table.scenes.iter().map(|scene| scene.id);
    // A player takes their own character in a private scene to be on the bench.
    let is_wanted =
        |&scene: &SceneId| only.is_none_or(|it| it == table.scenes.as_known_to(viewer, scene));
    for scene in scenes.filter(is_wanted) {
        let there = table.in_scene(scene);
        let seen =
            (there.cast.iter()).filter(|found| there.sight(viewer, found.id) >= Sight::Sheet);
        for character in seen {
            checkpoint()?;
            by_id.extend(row_of(&there, character).map(|row| (character.id, row)));
        }
    }
    let rows = Vec::from_iter(by_id.into_values());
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
