//! Telekinesis (GH-POW-psi-telekinesis): moving a thing, or spoiling a foe's aim.

use longbox_rules::geometry::Passage;
use longbox_rules::{Decided, Reason, Refusal, Secrecy, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::model::Decision;
use crate::model::sizes::Size;
use crate::model::sum::modifier;
use crate::proto::{Effect, Stat};
use crate::rules::movement::{carrying, drops};
use crate::rules::surroundings::handling;
use crate::rules::time::clock;
use crate::rules::{effects, holds};
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};
use crate::stats::sighting;

const RULE: &str = "GH-POW-psi-telekinesis";
const KG: &str = "kg";
const KG_PER_POINT: i32 = 10;
const TO: &str = "to";
const POINTS: &str = "points";
const SPOILED: &str = "spoiled aim";

pub const LIFT: Use = Use {
    does: "uses Telekinesis",
    targets: Targets::friends(0, 1),
    params: &[
        Param::Number {
            key: KG,
            least: 1,
            most: KG_PER_POINT * arts::MAX_POINTS,
            default: Some(KG_PER_POINT),
        },
        Param::Point { key: TO },
    ],
    price: lift_price,
    claims: |call, made| {
        made.helping(
            !call.targets.is_empty() && call.has(KG),
            format_args!("they weigh {} kg", call.number(KG)),
        )
    },
    perform: lift,
    range: Some(20),
    ..School::art(
        "telekinesis",
        RULE,
        "Move one thing or person within 20 m: 1 point for each 10 kg",
    )
};

pub const SPOIL_AIM: Use = Use {
    does: "uses Telekinesis",
    targets: Targets::foes(1, 1),
    params: &[Param::Number {
        key: POINTS,
        least: 1,
        most: arts::MAX_POINTS,
        default: Some(3),
    }],
    price: |_, call| Ok(SCHOOL.price(call.number(POINTS))),
    perform: spoil_aim,
    range: Some(20),
    ..School::art(
        "spoil-aim",
        RULE,
        "Take 1 off a foe's next strike for each point",
    )
};

/// In kilograms. Sheets have no weight, so a person is as heavy as their Size can be (GH-R71).
fn weight(call: &Call) -> i32 {
    if call.has(KG) || call.targets.is_empty() {
        call.number(KG)
    } else {
        i32::try_from(Size::PERSON.most_grams() / 1000).unwrap_or(i32::MAX)
    }
}

/// A third of Ego, to the nearest metre, in each of the Action's two Frames.
fn speed(owner: Stats) -> i32 {
    (owner.get(Stat::Ego) + 1) / 3
}

fn lift_price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = SCHOOL.price((weight(call) + KG_PER_POINT - 1) / KG_PER_POINT);
    let Some([_, to]) = call.trip(owner.table, TO)? else {
        return Ok(price);
    };
    let Some(&moved) = call.targets.first() else {
        let hint = "Name whom it moves. A referee can `place` an object.";
        return Err(Refusal::new(Reason::BadUsage, "`to` needs a target.", hint));
    };
    let (table, most) = (owner.table, 2 * speed(owner));
    let (from, name) = (table.place_of(moved)?, table.name(moved));
    let met = table.map()?.plan().meetings(from, to, Passage::Airborne);
    let (metres, hint) = (sighting::metres(from.distance(to)), "Move them in stages.");
    let objection = match met.first() {
        Some(first) => {
            let wall = table.wall_name(first.barrier.id);
            let message = format!("{name} cannot be moved to {to} through {wall}.");
            Some(Refusal::new(Reason::NoWayThrough, message, hint))
        }
        None => (metres > most).then(|| {
            let message = format!("{to} is {metres} m from {name}, who can be moved {most} m.");
            Refusal::new(Reason::TooFar, message, hint)
        }),
    };
    price.objections.extend(objection.map(|it| it.rule(RULE)));
    Ok(price)
}

fn lift(cx: &mut Decision, call: &Call) -> Decided {
    let speed = speed(Stats::of(cx, call.who));
    cx.remark(|_| {
        let text = format!(
            "{} kg, up to {} m at {speed} m a Frame",
            weight(call),
            2 * speed
        );
        Telling::detail([call.who], "moves", text)
            .seen_by(Secrecy::Sheet(call.who))
            .outcome(2 * speed)
    });
    for &moved in &call.targets {
        effects::displace(cx, moved);
        if let Some([_, to]) = call.trip(cx, TO)? {
            holds::part(cx, moved);
            handling::leave_behind(cx, moved);
            carrying::put(cx, moved, to);
            drops::fall_unless_flying(cx, moved);
        }
    }
    Ok(())
}

fn spoil_aim(cx: &mut Decision, call: &Call) -> Decided {
    let points = call.number(POINTS);
    let effect = Effect {
        modifiers: vec![modifier(SPOILED, Stat::Strike, -points)],
        ends_at: Some(clock::after(cx, 2)),
        for_one_attack: true,
        ..arts::effect(cx, call, SPOILED, call.target(), points)
    };
    effects::start(cx, effect);
    Ok(())
}
