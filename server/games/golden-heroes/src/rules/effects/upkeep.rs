//! Effects that last only while their source keeps them up.

use longbox_rules::CharacterId;

use crate::model::frames::Frames;
use crate::model::{Checking, Table};
use crate::proto::{Effect, PoolCost, Upkeep};
use crate::rules::time::slots;
use crate::rules::{able, effects, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::Slots;

/// `effect`, which now lasts only until its source does anything else.
pub fn concentrated(effect: Effect) -> Effect {
    Effect {
        upkeep: Some(Upkeep {
            concentration: true,
            ..Upkeep::default()
        }),
        ..effect
    }
}

/// Ends whatever needed all of a character's mind, now that they are doing something else.
pub fn distract(cx: &mut Checking, who: CharacterId) {
    effects::end_those(cx, |effect| absorbs(effect, who));
}

fn absorbs(effect: &Effect, who: CharacterId) -> bool {
    effect.source == who.0 && (effect.upkeep.as_ref()).is_some_and(|upkeep| upkeep.concentration)
}

/// Whether a character has `time` in this Round, and a mind free to spend it (GH-R68).
fn can_spare(table: &Table, who: CharacterId, time: Frames) -> bool {
    let is_absorbed = || (table.game.effects.values()).any(|effect| absorbs(effect, who));
    time == Frames::NONE
        || (Slots::of(table, who).is_none_or(|slots| slots.this_round() >= time) && !is_absorbed())
}

/// Ends what can no longer be kept up: its source is unable or gone, or its power has stopped. Then
/// ends the parts of whatever has ended.
pub fn carry_on(cx: &mut Checking) {
    let lapses = |effect: &Effect| {
        let source = Stats::of(cx, CharacterId(effect.source));
        let has_power = || {
            // Those at work are cached, so they are looked through first.
            effect.power.is_empty()
                || source.power(&effect.power).is_some()
                || source
                    .usable_powers()
                    .any(|(power, _)| power.key == effect.power)
        };
        match &effect.upkeep {
            Some(upkeep) => {
                let needs = if upkeep.concentration {
                    Deed::Think
                } else {
                    Deed::Wait
                };
                cx.cast.get(source.who).is_none()
                    || !able::can(cx, source.who, needs)
                    || !has_power()
            }
            None => effect.force_field.is_some() && !has_power(),
        }
    };
    for id in effects::ids(cx, lapses) {
        effects::end(cx, id);
    }
    let is_orphan =
        |effect: &Effect| effect.part_of != 0 && !cx.game.effects.contains_key(&effect.part_of);
    for id in effects::ids(cx, is_orphan) {
        effects::end(cx, id);
    }
}

/// Charges each source for the Rounds that have just begun, oldest effect first.
pub fn charge(cx: &mut Checking, rounds: u32) {
    for (id, effect) in cx.game.effects.clone() {
        let (Some(upkeep), source) = (&effect.upkeep, CharacterId(effect.source)) else {
            continue;
        };
        // A pool that lasts from one recharge to the next lasts for ever.
        let times = rounds.min(pools::RECHARGE_ROUNDS).cast_signed();
        let cost = upkeep.cost.clone().map(|cost| PoolCost {
            points: cost.points.saturating_mul(times),
            ..cost
        });
        let time = Frames::from_halves(upkeep.half_frames);
        if !can_spare(cx, source, time)
            || cost
                .as_ref()
                .is_some_and(|cost| pools::objection(cx, source, cost).is_some())
        {
            effects::end(cx, id);
            continue;
        }
        if let Some(cost) = &cost {
            pools::spend(cx, source, cost);
        }
        if time > Frames::NONE {
            slots::lose(cx, source, time, format_args!("to keep up {}", effect.name));
        }
    }
}
