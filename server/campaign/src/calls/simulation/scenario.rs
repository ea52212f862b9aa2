//! A table with the changes that a simulation makes to it.

use longbox_proto::v1::Command;
use longbox_rules::odds::Ending;
use longbox_rules::verbs::{Language, Request};
use longbox_rules::{AnyTable, Reason, Refusal, ScratchDice, Viewer};

use crate::faults;
use crate::heavy::checkpoint;

/// What each fight starts from. Only a heavy read may change or play it.
#[derive(Clone)]
pub(super) struct Scenario {
    /// With the changes made that come before any die, since those are the same for every fight.
    table: Box<dyn AnyTable>,
    /// The rest, which each fight makes with its own dice.
    rolled_afresh: Vec<Command>,
    /// With all of them made, by one fall of the dice.
    sample: Box<dyn AnyTable>,
}

impl Scenario {
    pub fn of(table: Box<dyn AnyTable>) -> Self {
        Self {
            sample: table.clone(),
            table,
            rolled_afresh: Vec::new(),
        }
    }

    /// The table as a fight might find it.
    pub fn sample(&self) -> &dyn AnyTable {
        &*self.sample
    }

    pub fn change(&mut self, change: Command) -> Result<(), Refusal> {
        checkpoint()?;
        let unused = ScratchDice::new(0, self.rolled_afresh.len() as u64);
        let mut dice = unused.clone();
        self.sample = self.sample.after(&change, &mut dice)?;
        if dice == unused && self.rolled_afresh.is_empty() {
            self.table = self.sample.clone();
        } else {
            self.rolled_afresh.push(change);
        }
        Ok(())
    }

    /// Each fight has dice of its own, so it does not matter which thread plays it.
    pub fn play(&self, seed: u64, fight: u32) -> Result<Ending, Refusal> {
        let mut dice = ScratchDice::new(seed, fight.into());
        (self.table).simulate(&self.rolled_afresh, &mut dice, &checkpoint)
    }
}

/// The change that a line stands for.
pub(super) fn read_change(
    language: &Language,
    table: &dyn AnyTable,
    line: &str,
) -> Result<Command, Refusal> {
    match language.read(line) {
        Ok(Request::Command(_)) | Err(_) => {
            faults::contained(|| table.command_meant(language, &Viewer::admin(), line))
        }
        _ => Err(Refusal::new(
            Reason::BadUsage,
            "A change must be a command, and that only asks a question.",
            "Try a line such as `add …`, `remove …` or `set …`.",
        )),
    }
}
