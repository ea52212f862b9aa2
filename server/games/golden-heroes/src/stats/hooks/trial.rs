//! A kind of roll that Hero Points can alter, besides those that an attack or a contest keeps itself.

use longbox_rules::Decided;

use crate::model::Decision;
use crate::model::noted_roll::NotedRoll;

/// List each in `game.rs`, so that a roll which was noted by one command can be acted on by another.
pub struct Trial {
    /// Stored in the log, so it never changes.
    pub key: &'static str,
    /// What a roll comes to below its first step, and from each step on. Empty if it is an amount, or
    /// if it simply succeeds or fails.
    pub results: &'static [&'static str],
    pub course: Course,
}

pub enum Course {
    /// Nothing comes of the roll until the heroes have had their say. Then this acts on its total.
    Waits(fn(&mut Decision, &NotedRoll) -> Decided),
    /// The roll is acted on at once, and points can be spent until play moves on.
    IsAmended {
        /// Follows a change that has just been added to its total.
        amend: fn(&mut Decision, &NotedRoll, i32) -> Decided,
        /// Whether going from one total to another matters enough to ask.
        is_worth_asking: fn(i32, i32) -> bool,
    },
}

impl Trial {
    /// A roll that succeeds or fails, and waits.
    pub const fn waiting(
        key: &'static str,
        conclude: fn(&mut Decision, &NotedRoll) -> Decided,
    ) -> Self {
        Self {
            key,
            results: &[],
            course: Course::Waits(conclude),
        }
    }
}
