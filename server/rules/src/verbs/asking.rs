//! Asking a game which values a parameter could take.

use std::any::Any;

use longbox_proto::v1::Candidate;

use crate::table::{CharacterId, GameState, Table, Viewer};

/// What a list of candidates is worked out from. It must hold only what the viewer may know.
pub struct Asking<'a> {
    /// A verb does not know its game's type.
    pub(crate) table: &'a dyn Any,
    /// Who will be shown the list.
    pub viewer: &'a Viewer,
    /// The character whom the line names first, if the viewer may see their sheet.
    pub subject: Option<CharacterId>,
}

impl<'a> Asking<'a> {
    /// The table, if it is one of `G`.
    pub fn table<G: GameState>(&self) -> Option<&'a Table<G>> {
        self.table.downcast_ref()
    }
}

/// A value, and what it means; that may be empty.
pub fn candidate(value: impl Into<String>, description: impl Into<String>) -> Candidate {
    Candidate {
        value: value.into(),
        description: description.into(),
    }
}
