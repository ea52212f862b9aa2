//! Effects: named changes to the stats of a character or of the whole scene.
//!
//! They end by the scene's clock, so no effect depends on anyone staying in the fight.

pub mod upkeep;

use longbox_rules::{CharacterId, Telling};

use crate::model::effect_key::EffectKey;
use crate::model::{Checking, Table};
use crate::proto::{Effect, EffectChanged, EffectEnded, EffectStarted, Term};
use crate::rules::harm::conditions;
use crate::stats;
use crate::stats::powers;
use crate::text;

/// Starts an effect, and gives its id. `clock::after` gives the time for it to end.
pub fn start(cx: &mut Checking, effect: Effect) -> u32 {
    let (id, is_detail) = (cx.game.next_id(), cx.has_headline());
    let started = EffectStarted {
        id,
        effect: Some(effect.clone()),
    };
    cx.record(started, |table| {
        text::effects::started(table, &effect, is_detail)
    });
    conditions::hold(cx, CharacterId(effect.character), effect.conditions(), true);
    id
}

/// Starts an effect that reaches several characters: `whole`, which is what is kept up, and a copy of
/// `part` on each of `bearers`. The parts end when the whole does.
pub fn start_with_parts(cx: &mut Checking, whole: Effect, part: &Effect, bearers: &[CharacterId]) {
    let part_of = start(cx, whole);
    for bearer in bearers {
        let part = Effect {
            character: bearer.0,
            part_of,
            ..part.clone()
        };
        start(cx, part);
    }
}

/// Rewrites a running effect.
pub fn change(
    cx: &mut Checking,
    id: u32,
    tell: impl FnOnce(&Table) -> Telling,
    rewrite: impl FnOnce(&mut Effect),
) {
    if let Some(running) = cx.game.effects.get(&id) {
        let mut effect = Effect::clone(running);
        rewrite(&mut effect);
        let effect = Some(effect);
        cx.record(EffectChanged { id, effect }, tell);
    }
}

/// Ends an effect, if it is running.
pub fn end(cx: &mut Checking, id: u32) {
    end_telling(cx, id, "ends");
}

/// Like [`end`]. `how` follows the effect's name.
pub fn end_telling(cx: &mut Checking, id: u32, how: &str) {
    let Some(effect) = cx.game.effects.get(&id).cloned() else {
        return;
    };
    let (bearer, is_detail) = (CharacterId(effect.character), cx.has_headline());
    cx.record(EffectEnded { effect: id }, |table| {
        text::effects::ended(table, &effect, how, is_detail)
    });
    conditions::hold(cx, bearer, effect.conditions(), false);
    if let Some(power) = powers::named(&effect.power) {
        (power.time.after_effect_ends)(cx, &effect);
    }
}

/// The ids of the running effects that `is_wanted` picks, oldest first.
pub fn ids(table: &Table, is_wanted: impl Fn(&Effect) -> bool) -> Vec<u32> {
    let running = table.game.effects.iter();
    (running.filter_map(|(&id, effect)| is_wanted(effect).then_some(id))).collect()
}

/// Ends the running effects that `over` picks.
pub fn end_those(cx: &mut Checking, over: impl Fn(&Effect) -> bool) {
    for id in ids(cx, over) {
        end(cx, id);
    }
}

/// Ends a character's effects that have `key`.
pub fn end_on(cx: &mut Checking, who: CharacterId, key: EffectKey) {
    end_those(cx, |effect| {
        effect.character == who.0 && stats::effects::is(effect, key)
    });
}

/// Ends what held only where a character stood, now that they have moved or been moved.
pub fn displace(cx: &mut Checking, who: CharacterId) {
    end_those(cx, |effect| effect.stationary && effect.character == who.0);
}

/// Ends the effects whose time is up. Any that the commit has no room for end when the clock next moves.
pub fn expire(cx: &mut Checking) {
    let now = cx.game.clock;
    for id in ids(cx, |effect| effect.ends_at.is_some_and(|time| time <= now)) {
        if !cx.is_full() {
            end(cx, id);
        }
    }
}

/// Keeps some numbers for a rule, in place of any that it kept under that key. Nobody is shown them.
pub fn remember(
    cx: &mut Checking,
    who: CharacterId,
    key: EffectKey,
    numbers: Vec<Term>,
    ends_at: Option<u64>,
) {
    forget(cx, who, key);
    let effect = Effect {
        numbers,
        ends_at,
        memory: true,
        ..key.on(who)
    };
    let (id, effect) = (cx.game.next_id(), Some(effect));
    cx.record(EffectStarted { id, effect }, |_| {
        text::effects::remembered(who, key.name())
    });
}

/// Drops what [`remember`] kept.
pub fn forget(cx: &mut Checking, who: CharacterId, key: EffectKey) {
    end_those(cx, |effect| {
        effect.memory && effect.character == who.0 && stats::effects::is(effect, key)
    });
}

/// The oldest effect or memory on a character that has `key`, with its id.
pub fn find<'a>(table: &'a Table, who: CharacterId, key: EffectKey) -> Option<(u32, &'a Effect)> {
    (table.game.effects_on(who.0)).find(|(_, effect)| stats::effects::is(effect, key))
}

/// One of the numbers that an effect keeps; 0 if it has none of that name.
pub fn number(effect: &Effect, name: &str) -> i32 {
    effect
        .numbers
        .iter()
        .find(|number| number.name == name)
        .map_or(0, |number| number.amount)
}
