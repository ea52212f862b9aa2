//! What a power, or a state that has been imposed, can keep its owner from doing.

use crate::model::forms;
use crate::proto::{AttackForm, Quality};
use crate::stats::hooks::uses::Call;
use crate::stats::powers;

/// Something that a character sets out to do. `rules::able` says whether they can.
#[derive(Clone, Copy)]
pub enum Deed<'a> {
    /// Having a turn, if only to pass. No power is asked about this.
    Wait,
    /// Whatever may need only mind or voice: resisting a Mental Attack, or an `act`.
    Think,
    /// Moving the body without touching anything: dodging, or getting up.
    Stir,
    /// Laying hands on someone or something: lifting, catching, struggling or giving first aid.
    Handle,
    Move,
    /// Attacking or parrying with this.
    Attack(&'a AttackForm),
    Use(&'a Call),
    /// Switching the power that has this keyword.
    Switch(&'a str),
}

impl Deed<'_> {
    /// Whether it is done with the body on something solid, or with a weapon in the hand.
    pub fn takes_a_hand(self) -> bool {
        match self {
            Self::Handle => true,
            Self::Attack(form) => {
                forms::has_quality(form, Quality::Muscle)
                    || powers::named(&form.power)
                        .is_none_or(|power| (power.attack.takes_a_hand)(form))
            }
            _ => false,
        }
    }

    /// Whether any part of the body must move for it, or change.
    pub fn moves_the_body(self) -> bool {
        match self {
            Self::Wait | Self::Think => false,
            Self::Stir | Self::Handle | Self::Move | Self::Switch(_) => true,
            Self::Attack(_) => self.takes_a_hand(),
            Self::Use(call) => call.usage.moves_the_body,
        }
    }
}
