//! Folding a stretch of history with an eye on one character's sheet.
//!
//! No game says which events touch which fields, so the sheet is read after each event that might.

use longbox_proto::v1::event::Fact;
use longbox_rules::{AnyTable, CharacterId, Refusal, Told};

use crate::history::History;
use crate::state::State;
use crate::state::entry::Entry;

/// The commits after `after`, up to and including `through`, less those undone by `end`.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub history: &'a History,
    pub after: u64,
    pub through: u64,
    pub end: &'a State,
}

impl Stretch<'_> {
    pub async fn table_before(self) -> Result<Box<dyn AnyTable>, Refusal> {
        let play = self.history.play_at(self.after, &self.end.lasting).await?;
        Ok(play.table)
    }

    pub async fn each_entry(self, mut visit: impl FnMut(&Entry)) -> Result<(), Refusal> {
        let in_force = |entry: &Entry| {
            if !self.end.lasting.undone.contains_key(&entry.revision()) {
                visit(entry);
            }
            Ok(())
        };
        let (history, head) = (self.history, self.end.revision());
        history
            .each_entry(self.after, self.through, head, in_force)
            .await
    }
}

/// Folds a command's events into `table`, and calls `look` whenever the sheet of `who` may have changed: with
/// the event and its glimpses, if that was about them.
pub(super) fn fold_watching(
    table: &mut dyn AnyTable,
    told: &[Told],
    who: CharacterId,
    mut look: impl FnMut(&dyn AnyTable, &[Told]),
) {
    let mut is_unread = false;
    for with_glimpses in told.chunk_by(|_, next| next.event.glimpse) {
        let event = &with_glimpses[0].event;
        table.evolve(event);
        match &event.fact {
            // These change no table.
            Some(Fact::Rolled(_) | Fact::Remarked(_) | Fact::Noted(_) | Fact::Overridden(_)) => {}
            Some(Fact::Said(_) | Fact::Whispered(_) | Fact::Narrated(_)) => {}
            // Someone who has just been added has no sheet until the next event, and a prompt is
            // never the reason for a value.
            Some(
                Fact::CharacterAdded(_)
                | Fact::PromptOpened(_)
                | Fact::PromptOffered(_)
                | Fact::PromptClosed(_),
            ) => is_unread = true,
            _ if event.characters.contains(&who.0) => {
                look(table, with_glimpses);
                is_unread = false;
            }
            _ => is_unread = true,
        }
    }
    // A new Round or a changed setting can move a value without being about its character.
    if is_unread {
        look(table, &[]);
    }
}
