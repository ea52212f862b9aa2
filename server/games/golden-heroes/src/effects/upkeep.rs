//! Effects that last only while their source keeps them up.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, names};

use crate::figures::Figures;
use crate::proto::{Effect, PoolCost, ReleaseEffect};
use crate::time::{Frames, slots};
use crate::{Decision, Table, pools};

pub const RELEASE: Verb = Verb {
    name: "drop",
    takes: "NAME EFFECT...",
    flags: &[],
    summary: "Stop keeping up a spell or another effect of your own, at no cost",
    example: "drop Sibyl shield",
    reads: Reads::Command(|words| {
        Ok(ReleaseEffect {
            character: words.argument(0),
            name: words.rest(1),
        }
        .into())
    }),
};

/// The effects that a character is keeping up.
fn kept_by(table: &Table, who: CharacterId) -> impl Iterator<Item = &Effect> {
    let all = table.game.effects.values().map(AsRef::as_ref);
    all.filter(move |effect: &&Effect| effect.source == who.0 && effect.upkeep.is_some())
}

pub fn decide_release(cx: &mut Decision, order: &ReleaseEffect) -> Decided {
    let who = cx.character(&order.character)?;
    let kept = kept_by(cx, who).map(|effect| (&effect.name, effect.name.clone()));
    let name = names::choose("effect being kept up called", &order.name, kept)?;
    super::end_those(cx, |effect| {
        effect.source == who.0 && effect.upkeep.is_some() && effect.name == name
    });
    Ok(())
}

pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let kept: std::collections::BTreeSet<&str> = kept_by(table, who)
        .map(|effect| effect.name.as_str())
        .collect();
    let choices = kept.into_iter().map(|name| Choice {
        command: None,
        line: line::join(["drop", table.name(who), name]),
        description: "Stop keeping it up".to_owned(),
        cost: String::new(),
    });
    choices.collect()
}

/// Ends whatever needed all of a character's mind, now that they are doing something else.
pub fn distract(cx: &mut Decision, who: CharacterId) {
    super::end_those(cx, |effect| {
        effect.source == who.0
            && effect
                .upkeep
                .as_ref()
                .is_some_and(|upkeep| upkeep.concentration)
    });
}

/// Ends what can no longer be kept up: its source is down or gone, or its power has stopped. Then
/// ends the parts of whatever has ended.
pub fn carry_on(cx: &mut Decision) {
    let lapses = |effect: &Effect| {
        let source = Figures::of(cx, CharacterId(effect.source));
        let has_power = || {
            effect.power.is_empty()
                || source
                    .usable_powers()
                    .any(|(power, _)| power.key == effect.power)
        };
        match effect.upkeep {
            Some(_) => {
                cx.roster.get(source.who).is_none() || source.character.is_down() || !has_power()
            }
            None => effect.force_field.is_some() && !has_power(),
        }
    };
    let lapsed: Vec<u32> = cx
        .game
        .effects
        .iter()
        .filter(|(_, effect)| lapses(effect))
        .map(|(id, _)| *id)
        .collect();
    for id in lapsed {
        super::end(cx, id);
    }
    let running = cx.game.effects.clone();
    super::end_those(cx, |effect| {
        effect.part_of != 0 && !running.contains_key(&effect.part_of)
    });
}

/// Charges each source for the Rounds that have just begun, oldest effect first.
pub fn charge(cx: &mut Decision, rounds: u32) {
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
        let has_time =
            crate::time::Slots::of(cx, source).is_none_or(|slots| slots.this_round() >= time);
        if !has_time
            || cost
                .as_ref()
                .is_some_and(|cost| pools::objection(cx, source, cost).is_some())
        {
            super::end(cx, id);
            continue;
        }
        if let Some(cost) = &cost {
            pools::spend(cx, source, cost);
        }
        if time > Frames::NONE {
            slots::lose(cx, source, time, &format!("to keep up {}", effect.name));
        }
    }
}
