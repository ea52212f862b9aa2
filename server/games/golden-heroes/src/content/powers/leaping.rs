//! Leaping (GH-POW-leaping): a hop of one Action, or at Grade 2 a leap that can last for Rounds.

use std::fmt;

use longbox_rules::geometry::Route;
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, points};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, forms};
use crate::proto::{Effect, FrameUse, HeldPower, Moved, Stat};
use crate::rules::movement::{course, journey};
use crate::rules::time::slots;
use crate::rules::{effects, movement};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{MovementHooks, Power, StatHooks, TimeHooks};
use crate::stats::hooks::uses::{Call, Param, Price, Use};
use crate::stats::movement::{Medium, Way, pace_aloft};
use crate::stats::sighting;
use crate::stats::time::Slots;

const KEY: &str = "leaping";
const RULE: &str = "GH-POW-leaping";
const MID_LEAP: EffectKey = EffectKey::new("in mid-leap");
const MAX_METRES: i32 = 100_000;

pub const POWER: Power = Power {
    top_grade: 2,
    // As older logs have it.
    plain_effects: &[MID_LEAP],
    uses: &[LEAP],
    bars,
    stats: StatHooks {
        modify: |owner, leaping, stat, sum| {
            // GH-ENV-01
            if stat == Stat::SafeJump {
                sum.floor("Leaping", range(owner, leaping) / 2);
            }
        },
        ..StatHooks::NONE
    },
    movement: MovementHooks {
        add_ways: |owner, leaping, ways| {
            ways.push(Way {
                step: Frames::ACTION,
                ..Way::new(KEY, "leaps", KEY, pace(owner, leaping)).through(Medium::Leap, 2)
            });
        },
        before_own_move: steer,
        needs_legs_or_wings: true,
        ..MovementHooks::NONE
    },
    time: TimeHooks {
        after_effect_ends: land,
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
        Param::Point { key: "to" },
    ],
    claims: |call, made| {
        if call.has("to") {
            call.claim(&["metres", "height"], true, made);
        }
    },
    price,
    perform,
    moves_the_body: true,
    ..Use::named("leap", RULE, "Leap, as far as can be unless a distance is given")
};

/// Grade 2 takes half the time of walking.
fn pace(owner: Stats, leaping: &HeldPower) -> Sum {
    pace_aloft(owner, "Leaping", if leaping.grade >= 2 { 2 } else { 1 })
}

/// In metres, on the level (GH-X19).
fn range(owner: Stats, leaping: &HeldPower) -> i32 {
    let times = match leaping.grade {
        1 => 2,
        _ => owner.get(Stat::Strength),
    };
    pace(owner, leaping).total().saturating_mul(times)
}

fn steer(owner: Stats, _: &HeldPower, way: &mut Way) {
    if effects::find(owner.table, owner.who, MID_LEAP).is_some() {
        let message = format!("{} is {MID_LEAP}.", owner.table.name(owner.who));
        way.objection = Some(forbidden(RULE, message, "`status` shows when they land."));
    }
}

/// One leap. The map gives its figures, unless the call does.
struct Leap {
    /// Over the ground.
    metres: i32,
    height: i32,
    /// Where it goes on the map. One to lower ground ends above it, and the rest is a jump down.
    route: Option<Route>,
    /// A wall that no leap clears.
    objection: Option<Refusal>,
}

impl Leap {
    fn of(owner: Stats, call: &Call) -> Decided<Self> {
        let typed = |key| call.has(key).then(|| call.number(key));
        let Some([from, to]) = call.trip(owner.table, "to")? else {
            let height = call.number("height");
            let furthest = (range(owner, &call.held) - 2 * height).max(0);
            return Ok(Self {
                metres: typed("metres").unwrap_or(furthest),
                height,
                route: None,
                objection: None,
            });
        };
        let above = to.at_height(to.height().max(from.height()));
        let arc = course::arc(owner.table.map()?.plan(), from, above);
        let objection = arc.is_none().then(|| {
            let message = format!("No leap clears the walls between {from} and {to}.");
            let hint = "A leap goes in a straight line, and over only what has a height.";
            Refusal::new(Reason::NoWayThrough, message, hint).rule(RULE)
        });
        let route = arc.unwrap_or_else(|| Route::new(from, [above]));
        let top = route.onward().iter().map(|point| point.height()).max();
        let climb = top.map_or(0, |top| sighting::metres(top - from.height()));
        Ok(Self {
            metres: typed("metres").unwrap_or_else(|| sighting::metres(from.flat_distance(to))),
            height: typed("height").unwrap_or(climb),
            route: Some(route),
            objection,
        })
    }

    /// The first part of it, when a hidden foe stops the rest.
    fn as_far_as(&self, gone: Route) -> Self {
        let from = gone.start();
        let top = gone.onward().iter().map(|point| point.height()).max();
        let climb = top.map_or(0, |top| sighting::metres(top - from.height()));
        Self {
            metres: sighting::metres(from.flat_distance(gone.end())).min(self.metres),
            height: climb.min(self.height),
            route: Some(gone),
            objection: None,
        }
    }

    /// The range that it takes: each metre up costs two.
    fn needs(&self) -> i32 {
        self.metres + 2 * self.height
    }
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = Price::of(Frames::ACTION);
    price
        .objections
        .extend(movement::find(owner, KEY)?.objection);
    let leap = Leap::of(owner, call)?;
    let (needed, range) = (leap.needs(), range(owner, &call.held));
    price.objections.extend(leap.objection);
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
    let meant = Leap::of(owner, call)?;
    let gone = (meant.route.as_ref()).and_then(|route| journey::cut_short(cx, call.who, route));
    let shortened = gone.map(|gone| meant.as_far_as(gone));
    let leap = shortened.as_ref().unwrap_or(&meant);
    let (metres, needed) = (leap.metres, leap.needs());
    let pace = pace(owner, &call.held).total().unsigned_abs().max(1);
    let time = Frames::whole(needed.unsigned_abs().div_ceil(pace)).max(Frames::ACTION);
    let moved = Moved {
        character: call.who.0,
        way: KEY.to_owned(),
        half_frames: time.halves(),
        straight_round: 0,
        metres: metres.max(leap.height).into(),
        at: cx.game.clock,
        from: leap.route.as_ref().map(|it| points::stored(it.start())),
        to: leap.route.as_ref().map(|it| points::stored(it.end())),
    };
    let figures = fmt::from_fn(|f| match leap.height {
        0 => write!(f, "for {metres} m, in {time}"),
        height => write!(f, "for {metres} m along and {height} m up, in {time}"),
    });
    let is_long = time > Frames::ROUND;
    if !is_long && time > Frames::ACTION {
        slots::lose(cx, call.who, time - Frames::ACTION, "to land");
    }
    let text = format!("{} takes off", cx.name(call.who));
    movement::record(cx, &moved, text, figures)?;
    if let Some(route) = &meant.route {
        journey::follow(cx, call.who, route, false);
    }
    if is_long {
        stay_aloft(cx, call.who, &moved);
    }
    Ok(())
}

/// Leaves the Frames between take-off and landing free. The effect ends as the landing begins.
fn stay_aloft(cx: &mut Checking, who: CharacterId, leap: &Moved) {
    let Some(slots) = Slots::of(cx, who) else {
        return;
    };
    let free = Frames::from_halves(leap.half_frames) - Frames::ACTION - Frames::ACTION;
    let each_round = Frames::whole(Stats::of(cx, who).get(Stat::Frames).unsigned_abs().max(1));
    let rounds = (free - slots.this_round())
        .halves()
        .div_ceil(each_round.halves());
    let left = slots.this_round() + Frames::from_halves(rounds * each_round.halves()) - free;
    let aloft = Effect {
        power: KEY.to_owned(),
        ends_at: Some(leap.at.saturating_add(u64::from(rounds) + 1)),
        ends_with_half_frames_left: Some(left.halves()),
        ..MID_LEAP.on(who)
    };
    effects::start(cx, aloft);
}

/// No attack may run on into the landing. A blow in answer to another is paid for as any response is.
fn bars(owner: Stats, deed: Deed) -> Option<Refusal> {
    let Deed::Attack(form) = deed else {
        return None;
    };
    let (_, aloft) = effects::find(owner.table, owner.who, MID_LEAP)?;
    if !owner.table.game.attacks.against(owner.who).is_empty() {
        return None;
    }
    let free = Slots::of(owner.table, owner.who)?.this_round() - left_to_land(aloft)?;
    let lands_this_round = aloft.ends_at? <= owner.table.game.clock.saturating_add(1);
    (lands_this_round && forms::time(form) > free).then(|| {
        let message = format!("{} must land in {free}.", owner.table.name(owner.who));
        forbidden(RULE, message, "Choose a quicker attack, or land first.")
    })
}

/// What the leaper has left of a Round when the landing begins.
fn left_to_land(aloft: &Effect) -> Option<Frames> {
    aloft.ends_with_half_frames_left.map(Frames::from_halves)
}

/// Spends the leap's last Action, less any of it that the leaper has let go by. It is a move, from
/// which a charge can follow.
fn land(cx: &mut Checking, aloft: &Effect) {
    let who = CharacterId(aloft.character);
    let (Some(slots), Some(left)) = (Slots::of(cx, who), left_to_land(aloft)) else {
        return;
    };
    let gone_by = left - slots.this_round();
    if gone_by > Frames::ACTION {
        return;
    }
    let time = Frames::ACTION - gone_by;
    let after = slots.less(time);
    slots::record(cx, who, FrameUse::Loss, after, |table| {
        let text = match time {
            Frames::NONE => "has landed".to_owned(),
            time => format!("{time} to land"),
        };
        Telling::detail([who], table.name(who), text)
    });
    let last_move = cx.game.character(who).last_move.as_ref();
    let Some(leap) = last_move.filter(|last| last.way == KEY) else {
        return;
    };
    let half_frames = Frames::ACTION.halves();
    let landing = Moved {
        half_frames,
        metres: leap.metres * i64::from(half_frames) / i64::from(leap.half_frames.max(1)),
        at: cx.game.clock,
        ..leap.clone()
    };
    cx.record(landing, |table| {
        Telling::bookkeeping([who], format!("{} lands", table.name(who)))
            .seen_by(Secrecy::Sheet(who))
    });
}
