//! A roll that is kept on record for Hero Points, with all that is needed to act on it later.

use std::ops::Deref;

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::Table;
use crate::proto::{PowerUsed, RollNoted};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NotedRoll(pub RollNoted);

impl Deref for NotedRoll {
    type Target = RollNoted;

    fn deref(&self) -> &RollNoted {
        &self.0
    }
}

impl NotedRoll {
    /// A roll whose maker wants it high. Its result changes at each of `steps`.
    pub fn high(roller: CharacterId, total: i32, steps: impl IntoIterator<Item = i32>) -> Self {
        Self(RollNoted {
            roller: roller.0,
            raisers: vec![roller.0],
            total,
            steps: steps.into_iter().collect(),
            ..RollNoted::default()
        })
    }

    /// A roll whose maker wants it to be `most` or less.
    pub fn low(roller: CharacterId, total: i32, most: i32) -> Self {
        Self::high(roller, total, [most.saturating_add(1)]).reversed()
    }

    /// The same, with each party wanting the opposite.
    pub fn reversed(mut self) -> Self {
        std::mem::swap(&mut self.0.raisers, &mut self.0.lowerers);
        self
    }

    /// Adds someone who wants the opposite of what its maker does.
    pub fn against(mut self, foe: impl Into<Option<CharacterId>>) -> Self {
        let foe = foe
            .into()
            .map(|foe| foe.0)
            .filter(|&foe| foe != self.roller);
        if self.raisers.contains(&self.roller) {
            self.0.lowerers.extend(foe);
        } else {
            self.0.raisers.extend(foe);
        }
        self
    }

    /// An attack or a harm that it is about waits for it.
    pub fn about(mut self, subject: u32) -> Self {
        self.0.subject = subject;
        self
    }

    pub fn keeping(mut self, figures: impl IntoIterator<Item = i32>) -> Self {
        self.0.figures.extend(figures);
        self
    }

    /// Keeps some characters as its figures.
    pub fn keeping_characters(self, characters: &[CharacterId]) -> Self {
        self.keeping(characters.iter().map(|who| who.0.cast_signed()))
    }

    /// Those of them who are still at the table.
    pub fn kept_characters(&self, table: &Table) -> Vec<CharacterId> {
        let kept = self
            .figures
            .iter()
            .map(|id| CharacterId(id.cast_unsigned()));
        kept.filter(|&who| table.cast.get(who).is_some()).collect()
    }

    pub fn made_for(mut self, used: PowerUsed) -> Self {
        self.0.r#use = Some(used);
        self
    }

    pub fn who(&self) -> CharacterId {
        CharacterId(self.roller)
    }

    /// One of the figures that it keeps; 0 if there is none.
    pub fn figure(&self, place: usize) -> i32 {
        self.figures.get(place).copied().unwrap_or(0)
    }

    /// Whether a roll with one step has gone its maker's way.
    pub fn succeeds(&self) -> bool {
        let is_high = self.steps.first().is_some_and(|&step| self.total >= step);
        is_high == self.raisers.contains(&self.roller)
    }
}
