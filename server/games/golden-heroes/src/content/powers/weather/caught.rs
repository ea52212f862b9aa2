//! What summoned weather does to those who are caught in it, each of whom bears a part of its effect.

use std::collections::BTreeSet;

use longbox_rules::CharacterId;

use super::{FOG, GALE, KEY, MEASURED, RADIUS, gale, is_indoors};
use crate::model::character::somebody;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, Table};
use crate::proto::{Effect, Stat};
use crate::rules::effects;
use crate::rules::uses::measuring;
use crate::stats::derive::Stats;
use crate::stats::time::Slots;

/// The bearer of an effect on the whole scene.
const EVERYONE: CharacterId = CharacterId(0);

/// The name of a part.
pub fn name(weather: &str) -> String {
    format!("in the {weather}")
}

/// Those named, or else everyone who is out of doors.
pub fn within(table: &Table, named: &[CharacterId]) -> Vec<CharacterId> {
    if !named.is_empty() {
        named.to_vec()
    } else if (table.cast.iter()).any(|found| is_indoors(table, found.id)) {
        outdoors(table)
    } else {
        vec![EVERYONE]
    }
}

/// Those out of doors whom the map does not put beyond a maker's weather. `None` unless the maker is on it.
pub fn around(table: &Table, maker: CharacterId) -> Option<Vec<CharacterId>> {
    let near = BTreeSet::from_iter(measuring::within(table, table.board.place(maker)?, RADIUS));
    let mut all = outdoors(table);
    all.retain(|who| near.contains(who) || table.board.place(*who).is_none());
    Some(all)
}

/// Keeps weather that the map measures on just those who are now around its maker.
pub fn follow_makers(cx: &mut Checking) {
    if cx.board.map().is_none() {
        return;
    }
    for id in effects::ids(cx, |it| {
        it.power == KEY && effects::number(it, MEASURED) > 0
    }) {
        let Some(weather) = cx.game.effects.get(&id).cloned() else {
            continue;
        };
        let maker = CharacterId(weather.source);
        let Some(within) = around(cx, maker) else {
            continue;
        };
        if !cx.cast.is_hidden(maker) {
            // A move of theirs may bring it over someone hidden.
            cx.dice_depend_on_a_secret();
        }
        let parts = || cx.game.effects.values().filter(|it| it.part_of == id);
        let bearers = BTreeSet::from_iter(parts().map(|it| CharacterId(it.character)));
        // A part that is running has this Round's gusts in it.
        let model = parts()
            .next()
            .map_or_else(|| part(&weather, 0), |it| Effect::clone(it));
        effects::end_those(cx, |it| {
            it.part_of == id && !within.contains(&CharacterId(it.character))
        });
        for who in within.into_iter().filter(|who| !bearers.contains(who)) {
            if !cx.is_full() {
                let (character, part_of) = (who.0, id);
                effects::start(
                    cx,
                    Effect {
                        character,
                        part_of,
                        ..model.clone()
                    },
                );
            }
        }
    }
}

fn outdoors(table: &Table) -> Vec<CharacterId> {
    let everyone = table.cast.iter().map(|found| found.id);
    everyone.filter(|&who| !is_indoors(table, who)).collect()
}

/// The part of `weather` for anyone within it, once `extra` Frames have been spent on it.
pub fn part(weather: &Effect, extra: i32) -> Effect {
    let mut part = Effect {
        name: name(&weather.name),
        power: KEY.to_owned(),
        ..Effect::default()
    };
    match weather.name.as_str() {
        GALE => (part.halved, part.modifiers) = (vec![Stat::Move.into()], gale::modifiers(extra)),
        FOG => part.modifiers.push(modifier(FOG, Stat::Strike, -2)),
        _ => {}
    }
    part
}

/// Ends what is left of earlier weather as `weather` takes its place: the parts of the `replaced`, which
/// die while it is summoned, and any of its own kind that is dying already.
pub fn clear(cx: &mut Checking, weather: &str, replaced: &[u32]) {
    effects::end_those(cx, |effect| match effect.part_of {
        0 => effect.power == KEY && effect.name == name(weather),
        whole => replaced.contains(&whole),
    });
}

/// Weather that is no longer kept up takes an Action to die: each of those within it feels it for
/// their next two Frames (GH-R73).
pub fn die_away(cx: &mut Checking, part: &Effect) {
    let has_stopped = part.part_of != 0 && !cx.game.effects.contains_key(&part.part_of);
    if !has_stopped || part.modifiers.is_empty() {
        return;
    }
    let bearers = somebody(part.character).map_or_else(|| outdoors(cx), |who| vec![who]);
    for who in bearers {
        if !cx.is_full()
            && let Some((ends_at, left)) = after_an_action(cx, who)
        {
            let dying = Effect {
                character: who.0,
                part_of: 0,
                ends_at: Some(ends_at),
                ends_with_half_frames_left: Some(left.halves()),
                ..part.clone()
            };
            effects::start(cx, dying);
        }
    }
}

/// The end of the Round in which a character's next two Frames run out, and what they then have left
/// of it. `None` outside a fight.
fn after_an_action(table: &Table, who: CharacterId) -> Option<(u64, Frames)> {
    let left = Slots::of(table, who)?.this_round();
    let allowance = Frames::whole(Stats::of(table, who).get(Stat::Frames).unsigned_abs());
    let (rounds, left) = if left >= Frames::ACTION {
        (1, left)
    } else {
        (2, left + allowance)
    };
    Some((
        table.game.clock.saturating_add(rounds),
        left - Frames::ACTION,
    ))
}
