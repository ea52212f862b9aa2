//! What a power, or a state that has been imposed, keeps its owner from doing.

use longbox_rules::Refusal;

use crate::figures::Figures;
use crate::proto::AttackForm;
use crate::uses::Call;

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
    /// Why `doer` cannot do it, for their player.
    pub fn barred(self, doer: Figures) -> Option<Refusal> {
        doer.powers()
            .find_map(|(power, _)| (power.bars)(doer, self))
    }
}
