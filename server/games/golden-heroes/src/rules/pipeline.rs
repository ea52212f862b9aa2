//! The stages that attacks, contests and harms go through. They can wait between any two.
//!
//! No event names a stage. Each stage reads from the record whether it is due, and records what makes
//! it no longer so. A stage can therefore be added without upsetting what is in old logs.

use std::sync::Arc;

use longbox_rules::Decided;

use crate::model::{Checking, Decision, Table};
use crate::rules::questions::Question;

/// One step in the course of a `T`.
pub struct Stage<T> {
    /// Whether the step has yet to be taken, given that every earlier one has.
    pub due: fn(&Table, &T) -> bool,
    /// Takes the step. Dice may have been rolled by now, so it refuses nothing of its own.
    pub run: fn(&mut Decision, &T) -> Decided,
    /// What the step may ask, with the record's id for its subject. Later stages wait for the answer.
    pub asks: Option<&'static Question>,
}

/// Takes a record through `stages` until it must wait for an answer, or `find` no longer finds it.
pub fn advance<T>(
    cx: &mut Decision,
    stages: &[Stage<T>],
    id: u32,
    find: fn(&Table, u32) -> Option<Arc<T>>,
) -> Decided {
    let Some(mut record) = find(cx, id) else {
        return Ok(());
    };
    for stage in stages {
        if stage.waits(cx, id) {
            break;
        }
        if (stage.due)(cx, &record) {
            (stage.run)(cx, &record)?;
            match find(cx, id) {
                Some(now) if !stage.waits(cx, id) => record = now,
                _ => break,
            }
        }
    }
    Ok(())
}

/// Withdraws whatever `stages` have asked about a record.
pub fn stop_asking<T>(cx: &mut Checking, stages: &[Stage<T>], id: u32) {
    for question in stages.iter().filter_map(|stage| stage.asks) {
        cx.withdraw(|prompt| prompt.topic == question.topic && prompt.subject == id);
    }
}

impl<T> Stage<T> {
    fn waits(&self, table: &Table, id: u32) -> bool {
        table.game.open_rolls.hold_up(id)
            || (self.asks).is_some_and(|question| table.prompts.about(question.topic, id).is_some())
    }
}
