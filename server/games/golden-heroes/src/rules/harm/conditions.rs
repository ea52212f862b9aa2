//! From staggered to dead, and falling over.

use longbox_rules::{CharacterId, Telling};

use crate::model::character::Character;
use crate::model::conditions::Conditions;
use crate::model::{Checking, Table};
use crate::proto::{Condition, ConditionsChanged, Hits};
use crate::text::harm;

/// The conditions that a character would be in with these hits.
pub fn at(character: &Character, hits: Hits) -> Conditions {
    // GH-INJ-08
    match hits.htk {
        // GH-NPC-06
        ..=0 if character.sheet.robot => return [Condition::Wrecked].into(),
        ..0 => return [Condition::Dead].into(),
        0 => return [Condition::TechnicallyDead].into(),
        1.. => {}
    }
    let alive = !character.sheet.robot;
    let daze = daze(character, hits.htc).filter(|_| alive);
    // GH-INJ-07, GH-R20
    let hospitalised = alive && hits.htk * 10 < character.sheet.max_htk;
    let prone = character.is(Condition::Prone) && daze != Some(Condition::Unconscious);
    (daze.into_iter())
        .chain(hospitalised.then_some(Condition::Hospitalised))
        .chain(
            character
                .is(Condition::OutCold)
                .then_some(Condition::OutCold),
        )
        .chain(prone.then_some(Condition::Prone))
        .collect()
}

/// The worst that low HTC does to a character (GH-INJ-01 to GH-INJ-03).
fn daze(character: &Character, htc: i32) -> Option<Condition> {
    let most = character.sheet.max_htc;
    let wakes_above = if character.is_down() { most / 20 } else { 0 };
    let (stunned, staggered) = if character.sheet.thug {
        // GH-NPC-02, GH-R21
        (htc < most.min(5), htc < most.min(10))
    } else {
        (htc <= most / 10, htc <= most / 5)
    };
    if htc <= wakes_above || character.is(Condition::OutCold) {
        Some(Condition::Unconscious)
    } else if stunned {
        Some(Condition::Stunned)
    } else {
        staggered.then_some(Condition::Staggered)
    }
}

/// Brings a character's conditions into line with their hits.
pub fn reassess(cx: &mut Checking, who: CharacterId) {
    let character = cx.game.character(who);
    let now = at(character, character.hits);
    set(cx, who, now);
}

/// Gives a character exactly these conditions.
pub fn set(cx: &mut Checking, who: CharacterId, now: Conditions) {
    record(cx, who, now, |table| {
        Telling::detail(
            [who],
            table.name(who),
            format!("is now {}", harm::conditions(now)),
        )
    });
}

/// Puts a character in the conditions that an effect holds them in, or lifts those.
pub fn hold(
    cx: &mut Checking,
    who: CharacterId,
    held: impl Iterator<Item = Condition>,
    holds: bool,
) {
    let mut character = cx.game.character(who).clone();
    let mut changed = false;
    for condition in held {
        changed |= if holds {
            character.conditions.insert(condition)
        } else {
            character.conditions.remove(condition)
        };
    }
    if changed {
        set(cx, who, at(&character, character.hits));
    }
}

pub fn knock_over(cx: &mut Checking, who: CharacterId) {
    let mut now = cx.game.character(who).conditions;
    now.insert(Condition::Prone);
    record(cx, who, now, |table| {
        Telling::bookkeeping([who], format!("{} falls over", table.name(who)))
    });
}

pub fn get_up(cx: &mut Checking, who: CharacterId) {
    let mut now = cx.game.character(who).conditions;
    now.remove(Condition::Prone);
    record(cx, who, now, |table| {
        Telling::headline([who], format!("{} gets up", table.name(who)))
    });
}

/// Records a character's conditions, if they have changed.
pub fn record(
    cx: &mut Checking,
    who: CharacterId,
    now: Conditions,
    tell: impl FnOnce(&Table) -> Telling,
) {
    let before = cx.game.character(who).conditions;
    if before != now {
        let changed = ConditionsChanged {
            character: who.0,
            before: before.iter().map(i32::from).collect(),
            after: now.iter().map(i32::from).collect(),
        };
        cx.record(changed, tell);
    }
}
