//! A sheet in about a screen.

use longbox_proto::v1::{self, Field, Section};

use crate::{CharacterId, GameViews, Table, Viewer};

/// The values that are not worth a place.
const NOTHING: [&str; 4] = ["", "0", "no", "none"];

/// The lines that sum up a sheet. They are made by taking fields out of the whole one.
pub struct Brief {
    rest: Vec<Section>,
    lines: Vec<Field>,
}

impl Brief {
    /// Adds a line, unless it would say nothing.
    pub fn line(&mut self, label: &str, value: String) {
        if !value.is_empty() {
            self.lines.push(Field {
                label: label.to_owned(),
                value,
                ..Field::default()
            });
        }
    }

    /// Puts the fields with these keys on one line, each after the word beside its key.
    pub fn gather(&mut self, label: &str, keys: &[(&str, &str)]) {
        let mut parts = Vec::new();
        for (key, word) in keys {
            let fields = self.take(|_, field| field.key == *key);
            let given = fields.iter().filter(|field| !field.value.is_empty());
            parts.extend(given.map(|field| format!("{word} {}", field.value).trim().to_owned()));
        }
        self.line(label, parts.join(", "));
    }

    /// Puts what is left of a section on one line, less the fields that say nothing.
    pub fn fold(&mut self, label: &str, title: &str) {
        let mut fields = self.take(|section, _| section == title);
        fields.retain(|field| !NOTHING.contains(&field.value.as_str()));
        let has_lists = fields.iter().any(|field| field.value.contains(','));
        let parts = fields.iter().map(|field| match field.value.as_str() {
            "yes" => field.label.clone(),
            value if field.label == label => value.to_owned(),
            value if value.contains(' ') => format!("{}: {value}", field.label),
            value => format!("{} {value}", field.label),
        });
        let separator = if has_lists { "; " } else { ", " };
        self.line(label, Vec::from_iter(parts).join(separator));
    }

    /// Gives a line to each field whose key starts with `prefix`.
    pub fn list(&mut self, prefix: &str) {
        for field in self.take(|_, field| field.key.starts_with(prefix)) {
            self.line(&field.label, field.value);
        }
    }

    /// Leaves out what is left of these sections, and the fields with these keys.
    pub fn omit(&mut self, titles_and_keys: &[&str]) {
        self.take(|title, field| {
            titles_and_keys.contains(&title) || titles_and_keys.contains(&field.key.as_str())
        });
    }

    /// Takes out the fields that `is_wanted` picks, by their section's title and themselves.
    pub fn take(&mut self, is_wanted: impl Fn(&str, &Field) -> bool) -> Vec<Field> {
        let mut taken = Vec::new();
        for Section { title, fields } in &mut self.rest {
            taken.extend(fields.extract_if(.., |field| is_wanted(title, field)));
        }
        taken
    }
}

impl<G: GameViews> Table<G> {
    /// Sums up `sheet`, which is as the viewer was shown it.
    pub(crate) fn brief_view(
        &self,
        viewer: &Viewer,
        who: CharacterId,
        sheet: &v1::Sheet,
    ) -> Vec<Field> {
        let mut brief = Brief {
            rest: sheet.sections.clone(),
            lines: Vec::new(),
        };
        if self.shows_sheet(viewer, who) {
            G::brief(self, who, &mut brief);
        }
        for Section { title, .. } in &sheet.sections {
            brief.fold(title, title);
        }
        brief.lines
    }
}
