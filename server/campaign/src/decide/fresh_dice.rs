//! The commit that keeps a log which has gone backwards from dealing its lost rolls again.
//!
//! It is the admin's `dice reveal`. An audit insists that the open secret is revealed before it is
//! replaced, and that gives away only the lost rolls, which were open, and draws that will never be
//! made. The screened secret goes to the referees alone.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Command, Given, RevealDice};
use longbox_rules::{Refusal, Viewer};

use crate::Outside;
use crate::decide::{Draft, Past, Route, Supplies};
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::seats::Author;

impl State {
    /// Whether the secrets in use were already in use when the log was left at `setback`.
    pub fn needs_fresh_dice_after(&self, setback: u64) -> bool {
        (1..=setback).contains(&self.lasting.dice_sealed_at)
    }

    pub fn draft_fresh_dice(&self, outside: &dyn Outside) -> Result<Draft, Refusal> {
        let command = Command {
            action: Some(RevealDice {}.into()),
            ..Command::default()
        };
        let given = Given {
            command: Some(command),
            line: String::new(),
        };
        let supplies = Supplies {
            bridge: 0,
            outside,
            past: Past::default(),
            route: Route::Table,
        };
        self.draft(&Author::admin(), given, String::new(), &supplies)
    }
}

impl Entry {
    /// Whether it could have come from [`State::draft_fresh_dice`], and was not typed.
    pub fn only_starts_fresh_dice(&self) -> bool {
        matches!(self.action(), Some(Action::RevealDice(_)))
            && self.header.seat == Viewer::admin().seat
            && self.given.line.is_empty()
    }
}
