//! The commands that a commit plays: its own, or those that it decides again.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, DecidedAgain};
use longbox_rules::Told;

use crate::state::entry::Entry;

/// One command, with the events that it brought about.
#[derive(Clone, Copy)]
pub(crate) struct Passage<'a> {
    /// The commit in which the command was first given.
    pub first_revision: u64,
    pub command: &'a Command,
    /// `None` if this is that commit.
    pub again: Option<&'a DecidedAgain>,
    pub told: &'a [Told],
    /// The place of the first of those among the commit's parts.
    pub first_part: usize,
}

fn decided_again(told: &Told) -> Option<&DecidedAgain> {
    match &told.event.fact {
        Some(Fact::DecidedAgain(again)) => Some(again),
        _ => None,
    }
}

impl Entry {
    /// How many events come before any passage. They tell of the log, and are not for the table.
    pub fn preamble(&self) -> usize {
        match self.action() {
            Some(Action::Undo(_) | Action::Amend(_) | Action::Redo(_)) => {
                let before_any = |told: &&Told| decided_again(told).is_none();
                self.told.iter().take_while(before_any).count()
            }
            _ => 0,
        }
    }

    pub fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        let preamble = self.preamble();
        // The command is part 0.
        let mut next_part = preamble + 1;
        let runs = self.told[preamble..].chunk_by(|_, next| decided_again(next).is_none());
        runs.filter_map(move |run| {
            let again = decided_again(&run[0]);
            let told = &run[usize::from(again.is_some())..];
            next_part += run.len();
            Some(Passage {
                first_revision: again.map_or(self.revision(), |again| again.first_revision),
                command: again
                    .map_or(&self.given.command, |again| &again.command)
                    .as_ref()?,
                again,
                told,
                first_part: next_part - told.len(),
            })
        })
    }
}

impl<'a> Passage<'a> {
    pub fn facts(self) -> impl Iterator<Item = &'a Fact> {
        self.told.iter().filter_map(|told| told.event.fact.as_ref())
    }

    /// The prompt that the command answers. Some answers are given unasked.
    pub fn answered(self) -> Option<u32> {
        let Some(Action::Answer(_) | Action::EnforceDeadline(_)) = self.command.action else {
            return None;
        };
        let is_own =
            |id| (self.facts()).any(|it| matches!(it, Fact::PromptOpened(new) if new.prompt == id));
        let answered = self.facts().find_map(|fact| match fact {
            // An answer whose claim waits has not closed its prompt yet.
            Fact::PromptOpened(new) if new.held.is_some() => Some(new.subject),
            Fact::PromptClosed(closed) if !closed.option.is_empty() => Some(closed.prompt),
            _ => None,
        });
        answered.filter(|&id| id != 0 && !is_own(id))
    }
}
