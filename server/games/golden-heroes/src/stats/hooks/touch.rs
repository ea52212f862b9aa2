//! The ways in which a character can be affected, for a power to be proof against.

use crate::model::energy;
use crate::proto::{Modifier, Quality, Stat};

/// Something that would affect a character. `rules::touch` says whether it does.
#[derive(Clone, Copy)]
pub enum Touch<'a> {
    /// Damage, with whatever comes of it: a critical's result, push-back or stunning.
    Harm(Blow<'a>),
    /// Anything that needs a body to be there: a grip, a rope, a throw or a wall in the way.
    Contact,
}

/// What can be told of harm before its dice are rolled.
#[derive(Clone, Copy, Default)]
pub struct Blow<'a> {
    /// Empty if it has no type.
    pub energy: &'a str,
    /// It lowers Damage Dividers, or ignores them.
    pub pierces: bool,
}

impl<'a> Blow<'a> {
    pub fn new(
        energy: &'a str,
        mut qualities: impl Iterator<Item = Quality>,
        modifiers: &[Modifier],
    ) -> Self {
        let lowers = |stat| {
            let changes = modifiers.iter().filter(|found| found.stat() == stat);
            changes.map(|found| i64::from(found.amount)).sum::<i64>() < 0
        };
        let pierces = qualities.any(|found| found == Quality::IgnoresDividers)
            || lowers(Stat::HtcDivider)
            || lowers(Stat::HtkDivider);
        Self { energy, pierces }
    }

    /// Whether it is of a type of energy, under any of that type's names.
    pub fn is_of(self, energy: &str) -> bool {
        energy::is_same(self.energy, energy)
    }
}

/// Why something does not affect a character, as the line that tells of it.
#[derive(Clone, Copy)]
pub struct Proof {
    /// A word or two, to label the line.
    pub cause: &'static str,
    pub working: &'static str,
}
