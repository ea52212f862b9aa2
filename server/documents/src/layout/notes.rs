//! A list of notes: scene by scene, and the oldest first.

use std::collections::BTreeMap;

use longbox_proto::v1::{Field, ListNotesResponse, Report, Section};

use super::{Page, sheet};

pub(super) fn draw(page: &mut Page, list: &ListNotesResponse) {
    let title = match list.notes.last() {
        None => "No notes".to_owned(),
        Some(_) if list.next_page_token.is_empty() => "Notes".to_owned(),
        Some(oldest) => {
            let before = oldest.revision.saturating_sub(1);
            format!("The latest notes; add `--at {before}` for earlier ones")
        }
    };
    let mut by_scene: BTreeMap<u32, Section> = BTreeMap::new();
    for note in list.notes.iter().rev() {
        let scene = match note.scene.as_str() {
            "" => "a closed scene",
            name => name,
        };
        let section = by_scene.entry(note.scene_id).or_insert_with(|| Section {
            title: scene.to_owned(),
            fields: Vec::new(),
        });
        let privacy = if note.secret { "secret" } else { "public" };
        section.fields.push(Field {
            label: format!("#{}", note.revision),
            value: note.text.clone(),
            working: format!("{privacy}, by {}", note.author),
            ..Field::default()
        });
    }
    let report = Report {
        title,
        sections: by_scene.into_values().collect(),
        revision: list.revision,
    };
    sheet::draw_report(page, &report);
}
