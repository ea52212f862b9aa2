//! Leaping (GH-POW-leaping): a hop of one Action, or at Grade 2 a leap that can last for Rounds.

use std::fmt;

use longbox_rules::{CharacterId, Decided};

use crate::forbidden;
use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{Effect, HeldPower, Moved, Stat};
use crate::rules::time::slots;
use crate::rules::{effects, movement};
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{MovementHooks, Power, StatHooks, TimeHooks};
use crate::stats::hooks::uses::{Call, Param, Price, Use};
use crate::stats::movement::Way;

const KEY: &str = "leaping";
const RULE: &str = "GH-POW-leaping";
const MID_LEAP: EffectKey = EffectKey::new("in mid-leap");
const MAX_METRES: i32 = 100_000;

pub const POWER: Power = Power {
    top_grade: 2,
    plain_effects: &[MID_LEAP],
    uses: &[LEAP],
    stats: StatHooks {
        modify: |owner, leaping, stat, sum| match stat {
            Stat::Charge => sum.floor("Leaping", 2),
            // GH-ENV-01
            Stat::SafeJump => sum.floor("Leaping", range(owner, leaping) / 2),
            _ => {}
        },
        ..StatHooks::NONE
    },
    movement: MovementHooks {
        add_ways: |owner, leaping, ways| {
            ways.push(Way {
                step: Frames::ACTION,
                ..Way::new(KEY, "leaps", KEY, pace(owner, leaping))
            });
        },
        before_own_move: steer,
        needs_legs_or_wings: true,
        ..MovementHooks::NONE
    },
    time: TimeHooks {
        after_time_passes: Some(land),
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

#[rustfmt::skip]
const LEAP: Use = Use {
    does: "leaps",
    params: &[
        Param::Number { key: "metres", least: 0, most: MAX_METRES, default: Some(0) },
        Param::Number { key: "height", least: 0, most: MAX_METRES, default: Some(0) },
    ],
    price,
    perform,
    ..Use::named("leap", RULE, "Leap, as far as can be unless `metres` is given")
};

/// Grade 2 takes half the time of walking.
fn pace(owner: Stats, leaping: &HeldPower) -> Sum {
    let mut pace = owner.explain(Stat::Move);
    if leaping.grade >= 2 {
        pace.add("Leaping", pace.total());
    }
    pace
}

/// In metres, on the level (GH-X19).
fn range(owner: Stats, leaping: &HeldPower) -> i32 {
    let action = owner.get(Stat::Move).saturating_mul(2);
    match leaping.grade {
        1 => action,
        _ => action.saturating_mul(owner.get(Stat::Strength)),
    }
}

fn steer(owner: Stats, _: &HeldPower, way: &mut Way) {
    if effects::find(owner.table, owner.who, MID_LEAP).is_some() {
        let message = format!("{} is {MID_LEAP}.", owner.table.name(owner.who));
        way.objection = Some(forbidden(RULE, message, "`status` shows when they land."));
    }
}

/// How far a leap goes over the ground, and how much range it takes: each metre up costs two.
fn distances(owner: Stats, call: &Call) -> (i32, i32) {
    let climb = 2 * call.number("height");
    let metres = if call.has("metres") {
        call.number("metres")
    } else {
        (range(owner, &call.held) - climb).max(0)
    };
    (metres, metres + climb)
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = Price::of(Frames::ACTION);
    price
        .objections
        .extend(movement::find(owner, KEY)?.objection);
    let ((_, needed), range) = (distances(owner, call), range(owner, &call.held));
    if needed > range {
        price.objections.push(forbidden(
            RULE,
            format!("That leap needs {needed} m of range, and there are {range}."),
            "Each metre of height costs two of range.",
        ));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let owner = Stats::of(cx, call.who);
    let (metres, needed) = distances(owner, call);
    let pace = pace(owner, &call.held).total().unsigned_abs().max(1);
    let time = Frames::whole(needed.unsigned_abs().div_ceil(pace)).max(Frames::ACTION);
    let moved = Moved {
        character: call.who.0,
        way: KEY.to_owned(),
        half_frames: time.halves(),
        straight_round: 0,
        metres: metres.into(),
        at: cx.game.clock,
    };
    let figures = fmt::from_fn(|f| match call.number("height") {
        0 => write!(f, "for {metres} m, in {time}"),
        height => write!(f, "for {metres} m along and {height} m up, in {time}"),
    });
    movement::record(
        cx,
        &moved,
        format!("{} takes off", cx.name(call.who)),
        figures,
    )?;
    match landing(&moved) {
        Some(time) if cx.game.fight.is_some() => {
            let effect = Effect {
                ends_at: Some(time),
                ..MID_LEAP.on(call.who)
            };
            effects::start(cx, effect);
        }
        _ if time > Frames::ACTION => slots::lose(cx, call.who, time - Frames::ACTION, "to land"),
        _ => {}
    }
    Ok(())
}

/// The Round in which a leap's last Action falls, if it is long enough to leave Frames free.
fn landing(moved: &Moved) -> Option<u64> {
    let time = Frames::from_halves(moved.half_frames);
    let rounds = (time - Frames::ACTION).halves() / Frames::ROUND.halves();
    (moved.way == KEY && time > Frames::ROUND).then(|| moved.at + u64::from(rounds.max(1)))
}

fn land(cx: &mut Decision, who: CharacterId, _: &HeldPower, _: u32) -> Decided {
    let last_move = cx.game.character(who).last_move.as_ref();
    if last_move.and_then(landing) == Some(cx.game.clock) {
        slots::lose(cx, who, Frames::ACTION, "to land");
    }
    Ok(())
}
