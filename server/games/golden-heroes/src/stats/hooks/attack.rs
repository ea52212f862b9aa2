//! What hooks are given of an attack, and what they can put in its way or after it.

use longbox_rules::{CharacterId, Decided, Refusal};

use crate::model::Decision;
use crate::model::contest::ContestInFlight;
use crate::model::harm::HarmInFlight;
use crate::proto::{Attack, AttackForm, Layer, Modifier, Obstacle};

/// An attack on one target, ready to be declared. Its refusals are for the attacker's player.
pub struct Plan<'a> {
    pub order: &'a Attack,
    pub attacker: CharacterId,
    pub target: CharacterId,
    pub form: AttackForm,
    /// What a further target gets, with rolls of its own, if the attack is split in two.
    pub second_form: Option<AttackForm>,
    /// From the attacker's sheet and the situation.
    pub modifiers: Vec<Modifier>,
    /// The target cannot respond, even if they are not surprised.
    pub bars_response: bool,
    /// The rules that it breaks, which the referee may overrule. Whether the attacker is able, and has
    /// the time, is not considered.
    pub objections: Vec<Refusal>,
    pub obstacle: Option<Obstacle>,
    pub in_volley: bool,
}

/// What follows a contest. Dice have been rolled by then, so it refuses nothing of its own.
pub struct Stakes {
    /// Stored in the log, and used by no other power.
    pub key: &'static str,
    /// Called if the attacker wins.
    pub won: fn(&mut Decision, &ContestInFlight) -> Decided,
    pub lost: fn(&mut Decision, &ContestInFlight) -> Decided,
}

impl Stakes {
    /// Stakes that come to nothing. Write those fields that differ.
    pub const fn named(key: &'static str) -> Self {
        Self {
            key,
            won: |_, _| Ok(()),
            lost: |_, _| Ok(()),
        }
    }
}

/// Something that stands between harm and its victim.
#[derive(Clone, Copy)]
pub struct Protection {
    /// When it applies.
    pub layer: Layer,
    /// Calls `harm::reduce` if it helps against this harm.
    pub apply: fn(&mut Decision, &HarmInFlight) -> Decided,
}
