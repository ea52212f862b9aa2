//! What a power, or a state that has been imposed, keeps its owner from doing.

use longbox_rules::Refusal;

use crate::model::forms;
use crate::proto::{AttackForm, Quality};
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::Call;

/// Something that a character sets out to do.
#[derive(Clone, Copy)]
pub enum Deed<'a> {
    Attack(&'a AttackForm),
    Use(&'a Call),
    Move,
    /// A Combat Response, or anything else that takes the body.
    Other,
}

impl Deed<'_> {
    /// Whether it is an attack with the body, or with a weapon held in it.
    pub fn is_bodily_attack(self) -> bool {
        matches!(self, Self::Attack(form) if form.power.is_empty() || forms::has_quality(form, Quality::Muscle))
    }

    /// Why `doer` cannot do it, for their player.
    pub fn barred(self, doer: Stats) -> Option<Refusal> {
        doer.powers()
            .find_map(|(power, _)| (power.bars)(doer, self))
    }
}
