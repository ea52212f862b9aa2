//! What a game says of its rosters.

use crate::{Decided, names};

type Enter = fn(&mut Entry, &'static str, &str) -> Decided;

/// One thing that a roster can say of a character.
#[derive(Clone, Copy)]
pub struct Column {
    pub(crate) key: &'static str,
    also: &'static str,
    pub(crate) enter: Enter,
    pub(crate) stand_in: Option<&'static str>,
    pub(crate) is_list: bool,
    pub(crate) is_exported: bool,
}

/// The columns that every game's rosters start with.
pub(super) const FIRST: [Column; 4] = [
    Column::new(
        "name",
        "character, character name, hero name, codename",
        |entry, _, name| {
            name.clone_into(&mut entry.name);
            Ok(())
        },
    )
    .required("a stand-in"),
    Column::new("side", "", Entry::flag),
    Column::new("hidden", "", |entry, key, value| {
        if value.eq_ignore_ascii_case("x") || names::switch("Hidden", value)? {
            entry.flags.push(format!("--{key}"));
        }
        Ok(())
    }),
    Column::new("count", "", Entry::flag).import_only(),
];

pub(super) const NOTES: Column = Column::new("notes", "note", |entry, _, text| {
    entry.note(text);
    Ok(())
})
.list();

impl Column {
    /// A column called `key` or any of the names in `also`, which commas part. Case, spaces and
    /// punctuation make no difference. `enter` is given the key and a cell that is not blank.
    pub const fn new(key: &'static str, also: &'static str, enter: Enter) -> Self {
        Self {
            key,
            also,
            enter,
            stand_in: None,
            is_list: false,
            is_exported: true,
        }
    }

    /// No character may lack it. `stand_in` is any sound value: with those in the other columns, a
    /// refusal is traced to its cell.
    #[must_use]
    pub const fn required(mut self, stand_in: &'static str) -> Self {
        self.stand_in = Some(stand_in);
        self
    }

    /// In a stat block, its value runs to the end of the line.
    #[must_use]
    pub const fn list(mut self) -> Self {
        self.is_list = true;
        self
    }

    /// An export leaves it out.
    #[must_use]
    pub const fn import_only(mut self) -> Self {
        self.is_exported = false;
        self
    }

    /// The one of `columns` that `label` means.
    pub(super) fn called(columns: &[Self], label: &str) -> Option<Self> {
        let letters = |text: &str| -> String {
            text.chars()
                .filter(|c| c.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect()
        };
        let label = letters(label);
        let is_meant = |column: &&Self| {
            column.also.split(',').chain([column.key]).any(|name| {
                name.chars()
                    .filter(char::is_ascii_alphanumeric)
                    .eq(label.chars())
            })
        };
        columns
            .iter()
            .find(is_meant)
            .filter(|_| !label.is_empty())
            .copied()
    }
}

/// What is to be done for one character.
#[derive(Debug, Default)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) flags: Vec<String>,
    pub(crate) corrections: Vec<(&'static str, String)>,
    /// With whether the given figure stands if it differs.
    pub(crate) totals: Vec<(&'static str, String, bool)>,
    pub(crate) notes: Vec<String>,
    pub(crate) remarks: Vec<String>,
    pub(crate) has_template: bool,
}

impl Entry {
    /// Gives `add` a flag.
    pub fn flag(&mut self, flag: &'static str, value: &str) -> Decided {
        self.flags.push(format!("--{flag}={value}"));
        Ok(())
    }

    /// Gives `add` a flag that supplies every figure which is left out.
    pub fn template(&mut self, flag: &'static str, value: &str) -> Decided {
        self.has_template = true;
        self.flag(flag, value)
    }

    /// Sets a field once the character is added.
    pub fn set(&mut self, field: &'static str, value: &str) -> Decided {
        self.corrections.push((field, value.to_owned()));
        Ok(())
    }

    /// Checks a figure that the rules work out. Theirs stands, and a difference is pointed out.
    pub fn check(&mut self, field: &'static str, value: &str) -> Decided {
        self.totals.push((field, value.to_owned(), false));
        Ok(())
    }

    /// Like [`check`](Self::check), but the figure given stands.
    pub fn prefer(&mut self, field: &'static str, value: &str) -> Decided {
        self.totals.push((field, value.to_owned(), true));
        Ok(())
    }

    /// Keeps text in the sheet's notes.
    pub fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    /// Points something out to whoever is importing.
    pub fn remark(&mut self, text: impl Into<String>) {
        self.remarks.push(text.into());
    }
}
