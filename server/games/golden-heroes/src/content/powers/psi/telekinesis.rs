//! Telekinesis (GH-POW-psi-telekinesis): moving a thing, or spoiling a foe's aim.

use longbox_rules::{Decided, Secrecy, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::model::Decision;
use crate::model::sizes::Size;
use crate::model::sum::modifier;
use crate::proto::{Effect, Stat};
use crate::rules::effects;
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Param, Targets, Use};

const RULE: &str = "GH-POW-psi-telekinesis";
const KG: &str = "kg";
const KG_PER_POINT: i32 = 10;
const POINTS: &str = "points";
const SPOILED: &str = "spoiled aim";

pub const LIFT: Use = Use {
    does: "uses Telekinesis",
    targets: Targets::friends(0, 1),
    params: &[Param::Number {
        key: KG,
        least: 1,
        most: KG_PER_POINT * arts::MAX_POINTS,
        default: Some(KG_PER_POINT),
    }],
    price: |_, call| Ok(SCHOOL.price((weight(call) + KG_PER_POINT - 1) / KG_PER_POINT)),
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

fn lift(cx: &mut Decision, call: &Call) -> Decided {
    // A third of Ego, to the nearest metre, in each of the Action's two Frames.
    let speed = (Stats::of(cx, call.who).get(Stat::Ego) + 1) / 3;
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
