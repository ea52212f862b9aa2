//! What is stored about the critical of an attack in flight.

use serde::{Deserialize, Serialize};

use crate::model::effect_key::EffectKey;
use crate::proto::CriticalResult;
use crate::proto::event::Fact;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Critical {
    /// The arguments of a response that waits for the table (GH-STRIKE-05).
    pub deferred_response: Option<Vec<String>>,
    /// The roll on the table.
    pub face: Option<u32>,
    pub result: Option<CriticalResult>,
    pub extra_htc: i32,
    /// The attack is the wild shot of another.
    pub stray: bool,
}

impl Critical {
    /// The attack whose critical `fact` is about.
    pub fn subject(fact: &Fact) -> Option<u32> {
        match fact {
            Fact::ResponseDeferred(deferred) => Some(deferred.attack),
            Fact::CriticalRolled(rolled) => Some(rolled.attack),
            Fact::CriticalSettled(settled) => Some(settled.attack),
            Fact::DamageAdded(added) => Some(added.attack),
            _ => None,
        }
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::ResponseDeferred(deferred) => {
                self.deferred_response = Some(deferred.arguments.clone())
            }
            Fact::CriticalRolled(rolled) => {
                self.face = rolled
                    .roll
                    .as_ref()
                    .map(|roll| roll.total.clamp(1, 10).unsigned_abs())
            }
            Fact::CriticalSettled(settled) => self.result = Some(settled.result()),
            Fact::DamageAdded(added) => self.extra_htc = self.extra_htc.saturating_add(added.htc),
            _ => {}
        }
    }
}

/// The hand that holds a weapon is first.
pub const HURT_HANDS: [EffectKey; 2] = [
    EffectKey::new("main hand hurt"),
    EffectKey::new("off hand hurt"),
];
pub const TORN_COSTUME: EffectKey = EffectKey::new("mask or kit torn off");
pub const SCRAMBLED: EffectKey = EffectKey::new("power scrambled");

/// The effects of criticals that have only fields which `effect start` can fill in. A power lists its
/// own in `plain_effects`.
pub const PLAIN_EFFECTS: [EffectKey; 4] = [HURT_HANDS[0], HURT_HANDS[1], TORN_COSTUME, SCRAMBLED];
