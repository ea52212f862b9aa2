//! A command being decided, with its dice.

use std::ops::{Deref, DerefMut};

use longbox_proto::v1::Command;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;

use crate::{Checking, Decided, Dice, Game, Table, Viewer};

/// A [`Checking`] that can also roll. A rule that is given one must refuse nothing once the server has
/// rolled, or a player could fish for the next roll.
pub struct Decision<'a, G> {
    checking: Checking<'a, G>,
    pub(super) dice: &'a mut dyn Dice,
}

impl<'a, G> Deref for Decision<'a, G> {
    type Target = Checking<'a, G>;

    fn deref(&self) -> &Self::Target {
        &self.checking
    }
}

impl<G> DerefMut for Decision<'_, G> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.checking
    }
}

impl<'a, G: Game> Decision<'a, G> {
    pub(crate) fn new(
        table: Table<G>,
        author: &'a Viewer,
        command: &'a Command,
        dice: &'a mut dyn Dice,
    ) -> Self {
        let checking = Checking::new(table, author, command);
        Self { checking, dice }
    }

    /// Plays `action` if the rules allow it, and otherwise changes nothing.
    pub(crate) fn attempt(&mut self, action: &Action) -> bool {
        let Some(command) = G::command(action).filter(|_| self.is_silent) else {
            return self.undo_if_refused(|cx| cx.play(action));
        };
        // Silent play has no physical dice, so only the check can refuse.
        let (before, first_new) = (self.table.mark(), self.prompts.next_id());
        let mut is_checked = false;
        let decided = command.decide_noting(self, &mut || is_checked = true);
        if !is_checked {
            self.table.go_back_to(before);
        }
        decided.and_then(|()| self.settle(first_new)).is_ok()
    }

    /// Whether `play` was allowed.
    pub(super) fn undo_if_refused(&mut self, play: impl FnOnce(&mut Self) -> Decided) -> bool {
        let (table, told, bytes) = (self.table.clone(), self.told.len(), self.told_bytes);
        let is_played = play(self).is_ok();
        if !is_played {
            self.table.replace(table);
            self.told_bytes = bytes;
            // Were a game to roll and then refuse, a gap in the draws would fail every later audit.
            let rolls = Vec::from_iter(
                self.told
                    .drain(told..)
                    .filter(|told| matches!(told.event.fact, Some(Fact::Rolled(_)))),
            );
            self.told.extend(rolls);
        }
        is_played
    }

    /// All that has been decided, with no more to be rolled.
    pub(super) fn into_checking(self) -> Checking<'a, G> {
        self.checking
    }

    /// The table as it stands, with nothing more to be decided.
    pub(crate) fn into_table(self) -> Table<G> {
        self.checking.table.into_inner()
    }
}
