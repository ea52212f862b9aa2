//! The forms that a game fills in to describe a character.
//!
//! The game writes everything down, and the form keeps only what its viewer may see.

use longbox_proto::v1::{Condition, Field, FieldList, Section, Track};

use crate::identity;

/// How much of one character a viewer may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sight {
    /// The name and what is plain to the eye.
    Outside,
    /// The sheet.
    Sheet,
    /// What even the character's player is not told.
    Referee,
}

/// A character's tracks and conditions.
#[derive(Debug)]
pub struct Vitals {
    sight: Sight,
    pub(crate) tracks: Vec<Track>,
    pub(crate) conditions: Vec<Condition>,
}

impl Vitals {
    pub(crate) fn new(sight: Sight) -> Self {
        Self {
            sight,
            tracks: Vec::new(),
            conditions: Vec::new(),
        }
    }

    /// A pool such as hits, for those who see the sheet.
    pub fn track(&mut self, key: &str, label: &str, current: i32, maximum: i32) {
        if self.sight >= Sight::Sheet {
            self.tracks.push(Track {
                key: key.to_owned(),
                label: label.to_owned(),
                current,
                maximum,
            });
        }
    }

    /// A condition that anyone can see. Its detail is for those who see the sheet. Neither may name
    /// a hidden character.
    pub fn condition(&mut self, name: impl Into<String>, detail: impl Into<String>) {
        let detail = if self.sight >= Sight::Sheet {
            detail.into()
        } else {
            String::new()
        };
        self.conditions.push(Condition {
            name: name.into(),
            detail,
        });
    }

    /// A condition that only those who see the sheet know of.
    pub fn unseen_condition(&mut self, name: impl Into<String>, detail: impl Into<String>) {
        if self.sight >= Sight::Sheet {
            self.condition(name, detail);
        }
    }
}

/// A character's fields, in sections.
#[derive(Debug)]
pub struct Sheet {
    sight: Sight,
    pub(crate) shows_identity: bool,
    sections: Vec<Section>,
}

impl Sheet {
    pub(crate) fn new(sight: Sight) -> Self {
        Self {
            sight,
            shows_identity: false,
            sections: Vec::new(),
        }
    }

    /// Starts a section. One that gets no fields is left out.
    pub fn section(&mut self, title: &str) {
        self.sections.push(Section {
            title: title.to_owned(),
            fields: Vec::new(),
        });
    }

    /// A value, for those who see the sheet. `key` is what `get` calls it.
    pub fn field(&mut self, key: &str, label: &str, value: impl ToString) {
        self.derived(key, label, value, "");
    }

    /// A value and where it comes from.
    pub fn derived(
        &mut self,
        key: &str,
        label: &str,
        value: impl ToString,
        working: impl Into<String>,
    ) {
        if self.sight < Sight::Sheet {
            return;
        }
        if self.sections.is_empty() {
            self.section("");
        }
        if let Some(section) = self.sections.last_mut() {
            section.fields.push(Field {
                key: key.to_owned(),
                label: label.to_owned(),
                value: value.to_string(),
                working: working.into(),
                ..Field::default()
            });
        }
    }

    /// A value that is a list.
    pub fn list(&mut self, key: &str, label: &str, items: impl IntoIterator<Item: ToString>) {
        self.derived_list(key, label, items, "");
    }

    /// A list, and where it comes from.
    pub fn derived_list(
        &mut self,
        key: &str,
        label: &str,
        items: impl IntoIterator<Item: ToString>,
        working: impl Into<String>,
    ) {
        if self.sight < Sight::Sheet {
            return;
        }
        let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
        self.derived(key, label, items.join(", "), working);
        if let Some(field) = (self.sections.last_mut()).and_then(|it| it.fields.last_mut()) {
            field.list = Some(FieldList { items });
        }
    }

    /// A line of free text, such as a job. One that gives a secret identity is for those who may know it.
    pub fn particular(&mut self, key: &str, text: &str) {
        if self.shows_identity || !identity::is_label(key) {
            self.field(&format!("about-{key}"), key, text);
        }
    }

    /// Marks the last field as a number that is worth a chart over the campaign.
    pub fn chart(&mut self) {
        if let Some(field) = self
            .sections
            .last_mut()
            .and_then(|section| section.fields.last_mut())
        {
            field.charted = true;
        }
    }

    /// A value that only the referee sees.
    pub fn secret(&mut self, key: &str, label: &str, value: impl ToString) {
        if self.sight == Sight::Referee {
            self.field(key, label, value);
        }
    }

    pub(crate) fn into_sections(mut self) -> Vec<Section> {
        self.sections.retain(|section| !section.fields.is_empty());
        self.sections
    }
}
