//! A will that is in another's power, by hypnosis or by Control. It must be renewed every hour, and
//! a hard blow frees it.

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision, Table, span};
use crate::proto::{Effect, Layer};
use crate::rules::effects;
use crate::rules::time::clock;
use crate::stats::held;
use crate::stats::hooks::attack::Protection;

pub const HYPNOTISED: &str = "hypnotised";
pub const CONTROLLED: &str = "controlled";

/// In HTC.
const BREAKING_BLOW: i32 = 20;

/// Measures a blow as it reaches the body, before dividers.
pub const BROKEN_BY_A_BLOW: Protection = Protection {
    layer: Layer::Dividers,
    apply: jolt,
};

fn jolt(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if harm.damage.htc >= BREAKING_BLOW {
        end(cx, harm.victim, HYPNOTISED);
        end(cx, harm.victim, CONTROLLED);
    }
    Ok(())
}

/// Who has a victim in the trance called `name`.
pub fn master(table: &Table, victim: CharacterId, name: &str) -> Option<CharacterId> {
    let (_, effect) = effects::find(table, victim, name)?;
    Some(table.cast.get(CharacterId(effect.source))?.id)
}

/// Starts a trance in place of another master's, or gives the same master's another hour.
pub fn impose(cx: &mut Checking, trance: Effect) {
    let (victim, ends_at) = (
        CharacterId(trance.character),
        Some(clock::after(cx, 0).saturating_add(span::HOUR)),
    );
    match effects::find(cx, victim, &trance.name) {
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
            end(cx, victim, &trance.name);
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
pub fn slip(cx: &mut Checking, victim: CharacterId, name: &str, from: Option<CharacterId>) {
    if master(cx, victim, name) == from {
        end(cx, victim, name);
    }
}

fn end(cx: &mut Checking, victim: CharacterId, name: &str) {
    effects::end_those(cx, |effect| {
        effect.character == victim.0 && effect.name == name
    });
}
