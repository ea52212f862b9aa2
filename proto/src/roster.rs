//! The limits of a roster, and putting the reading of one together.

use std::mem::take;

use crate::v1::{
    ImportCharacter, ImportRoster, RosterCandidate, RosterOptions, RosterPart, RosterReading,
};

/// The most bytes of text that `ReadRoster` takes.
pub const MAX_TEXT: usize = 8 << 20;

/// The most bytes of text in one `ImportRoster`, all of which go into its commit.
pub const MAX_TEXT_IN_A_COMMAND: usize = 256 << 10;

impl From<RosterPart> for ImportRoster {
    fn from(RosterPart { text, options }: RosterPart) -> Self {
        Self { text, options }
    }
}

impl ImportCharacter {
    /// `None` if any of the options is only for a roster.
    pub fn of(text: String, mut options: RosterOptions) -> Option<Self> {
        let order = Self {
            text,
            replace: take(&mut options.replace),
            name: take(&mut options.name),
            hidden: take(&mut options.hidden),
        };
        (options == RosterOptions::default()).then_some(order)
    }
}

impl RosterReading {
    /// Adds the next piece of a stream.
    pub fn extend(&mut self, next: Self) {
        self.characters.extend(next.characters);
        self.unknown_columns.extend(next.unknown_columns);
        self.meanings.extend(next.meanings);
        self.parts.extend(next.parts);
        self.faulty_csv.extend(next.faulty_csv);
        self.no_room += &next.no_room;
    }

    /// Its [`rest`](Self::rest) as a file. Excel takes one with no byte order mark for Windows-1252.
    pub fn faulty_file(&self) -> String {
        format!("\u{FEFF}{}", self.faulty_csv.concat())
    }

    /// Those who cannot be brought in.
    pub fn faulty(&self) -> impl Iterator<Item = &RosterCandidate> {
        self.characters.iter().filter(|it| !it.faults.is_empty())
    }
}
