//! A will that is in another's power, by hypnosis or by Control. It must be renewed every hour, and
//! a hard blow frees it.

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::effect_key::EffectKey;
use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision, Table, span};
use crate::proto::{Effect, Layer};
use crate::rules::effects;
use crate::rules::time::clock;
use crate::stats::held;
use crate::stats::hooks::attack::Protection;

pub const HYPNOTISED: EffectKey = EffectKey::new("hypnotised");
pub const CONTROLLED: EffectKey = EffectKey::new("controlled");

/// In HTC.
const BREAKING_BLOW: i32 = 20;

/// Measures a blow as it reaches the body, before dividers.
pub const BROKEN_BY_A_BLOW: Protection = Protection {
    layer: Layer::Dividers,
    apply: jolt,
};

fn jolt(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if harm.damage.htc >= BREAKING_BLOW {
        effects::end_on(cx, harm.victim, HYPNOTISED);
        effects::end_on(cx, harm.victim, CONTROLLED);
    }
    Ok(())
}

/// Who has a victim in the trance that has `key`.
pub fn master(table: &Table, victim: CharacterId, key: EffectKey) -> Option<CharacterId> {
    let (_, effect) = effects::find(table, victim, key)?;
    Some(table.cast.get(CharacterId(effect.source))?.id)
}

/// Starts a trance in place of another master's, or gives the same master's another hour.
pub fn impose(cx: &mut Checking, trance: Effect) {
    let (victim, ends_at) = (
        CharacterId(trance.character),
        Some(clock::after(cx, 0).saturating_add(span::HOUR)),
    );
    let key = EffectKey::new(&trance.name);
    match effects::find(cx, victim, key) {
        Some((id, running)) if running.source == trance.source => {
            effects::change(
                cx,
                id,
                |table| {
                    let text = format!("stays {} for another hour", trance.name);
                    Telling::detail([victim], table.name(victim), text)
                },
                |running| running.ends_at = ends_at,
            );
        }
        _ => {
            effects::end_on(cx, victim, key);
            let granted_powers = vec![held::held(&trance.name)];
            effects::start(
                cx,
                Effect {
                    ends_at,
                    granted_powers,
                    ..trance
                },
            );
        }
    }
}

/// Frees the victim of a master who has failed to renew their hold.
pub fn slip(cx: &mut Checking, victim: CharacterId, key: EffectKey, from: Option<CharacterId>) {
    if master(cx, victim, key) == from {
        effects::end_on(cx, victim, key);
    }
}
