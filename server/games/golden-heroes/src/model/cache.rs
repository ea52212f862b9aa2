//! What `stats` has worked out about a character, and which facts leave it standing.
//!
//! A cached figure may rest on its owner's sheet, career and conditions, on effects that they
//! bear or caused, on the scene's effects, holds and objects in hand, and on the settings. It must not
//! rest on hits, pools, the clock, the Round, an attack in flight or anyone else's sheet.

use std::sync::{Arc, OnceLock};

use crate::model::stat_keys::{self, STATS};
use crate::model::sum::Sum;
use crate::model::surroundings::Surroundings;
use crate::proto::event::Fact;
use crate::proto::{AttackForm, HeldPower, Stat};

/// Each part is filled in when it is first read. Copies of a table share it until one of them changes
/// what it rests on. It is never stored.
#[derive(Clone, Debug, Default)]
pub struct Cache(OnceLock<Arc<Figures>>);

#[derive(Debug, Default)]
struct Figures {
    /// In the order of [`STATS`], and one more for [`Stat::Unspecified`].
    stats: [OnceLock<Sum>; STATS.len() + 1],
    powers: OnceLock<Vec<(usize, HeldPower)>>,
    attacks: OnceLock<Vec<AttackForm>>,
    damage_modifiers: OnceLock<Vec<i32>>,
    parries: OnceLock<Vec<AttackForm>>,
}

impl Cache {
    pub fn stat(&self, stat: Stat) -> &OnceLock<Sum> {
        &self.figures().stats[stat_keys::place_of(stat)]
    }

    /// The usable powers, each with its place in the registry.
    pub fn powers(&self) -> &OnceLock<Vec<(usize, HeldPower)>> {
        &self.figures().powers
    }

    pub fn attacks(&self) -> &OnceLock<Vec<AttackForm>> {
        &self.figures().attacks
    }

    /// For each of the attacks.
    pub fn damage_modifiers(&self) -> &OnceLock<Vec<i32>> {
        &self.figures().damage_modifiers
    }

    pub fn parries(&self) -> &OnceLock<Vec<AttackForm>> {
        &self.figures().parries
    }

    fn figures(&self) -> &Figures {
        self.0.get_or_init(Arc::default)
    }
}

/// Whose cached figures a fact may change.
pub enum Outdates {
    Nobody,
    Character(u32),
    Everyone,
}

impl Outdates {
    /// `scene` is as it was before the fact. A fact that is not listed outdates everyone, so a new
    /// kind is safe until someone narrows it.
    pub fn of(fact: &Fact, scene: &Surroundings) -> Self {
        match fact {
            Fact::SheetWritten(it) => Self::Character(it.character),
            Fact::ConditionsChanged(it) => Self::Character(it.character),
            Fact::Moved(it) => Self::Character(it.character),

            // Either can throw something that was in hand.
            Fact::AttackDeclared(_) | Fact::ResponseRolled(_) if scene.grips.is_empty() => {
                Self::Nobody
            }
            // Their bearers and sources are outdated as the effect is stored.
            Fact::EffectStarted(_) | Fact::EffectChanged(_) | Fact::EffectEnded(_) => Self::Nobody,
            Fact::PoolChanged(_)
            | Fact::RoundBegan(_)
            | Fact::PartBegan(_)
            | Fact::TurnGiven(_)
            | Fact::TurnPassed(_)
            | Fact::FramesChanged(_)
            | Fact::TimePassed(_)
            | Fact::AttackModified(_)
            | Fact::StrikeRolled(_)
            | Fact::CriticalRolled(_)
            | Fact::CriticalSettled(_)
            | Fact::ResponseChosen(_)
            | Fact::ResponseDeferred(_)
            | Fact::ResponseSettled(_)
            | Fact::DamageRolled(_)
            | Fact::DamageAdded(_)
            | Fact::AttackEnded(_)
            | Fact::ForceFieldStruck(_)
            | Fact::HarmBegan(_)
            | Fact::HarmReduced(_)
            | Fact::SequelAttached(_)
            | Fact::SequelBegan(_)
            | Fact::DamageTaken(_)
            | Fact::PushedBack(_)
            | Fact::FootingRolled(_)
            | Fact::HarmEnded(_)
            | Fact::RollNoted(_)
            | Fact::Recovered(_)
            | Fact::RallyRolled(_) => Self::Nobody,
            _ => Self::Everyone,
        }
    }
}
