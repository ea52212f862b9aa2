//! Transmutation (GH-POW-psi-transmutation): turning one thing into another, as the referee rates it.

use longbox_rules::{Decided, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::content::powers::rating;
use crate::model::Decision;
use crate::model::noted_roll::NotedRoll;
use crate::model::sizes::Size;
use crate::model::sum::Sum;
use crate::proto::{Effect, Stat};
use crate::rules::hero_points::trials;
use crate::rules::time::clock;
use crate::rules::{chance, effects};
use crate::stats::derive::Stats;
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::uses::{Call, Param, Price, Use};

const RULE: &str = "GH-POW-psi-transmutation";
const KEY: &str = "transmutation";
const POINTS: i32 = 6;
const SIZE: &str = "size";
const DEGREE: &str = "degree";
const PERMANENT: &str = "permanent";

const DEGREES: [(&str, i32); 5] = [
    ("alike", 1),
    ("shape", 3),
    ("material", 3),
    ("both", 5),
    ("rare", 7),
];

pub const USE: Use = Use {
    does: "uses Transmutation",
    params: &[
        Param::Text { key: SIZE },
        Param::Word {
            key: DEGREE,
            among: &[
                DEGREES[0].0,
                DEGREES[1].0,
                DEGREES[2].0,
                DEGREES[3].0,
                DEGREES[4].0,
            ],
        },
        Param::Word {
            key: PERMANENT,
            among: &["no", "yes"],
        },
        rating::REFINEMENT,
        rating::HARDER,
    ],
    claims: |call, made| rating::claim(rating(call), made),
    price,
    perform,
    range: Some(20),
    ..School::art(KEY, RULE, "Turn something within 20 m into something else")
};

fn rating(call: &Call) -> Decided<Sum> {
    let size = if call.has(SIZE) {
        Size::read(call.word(SIZE))?.number()
    } else {
        1
    };
    let area = match size {
        ..=3 => size,
        _ => 4 + size.saturating_sub(8).div_ceil(3),
    };
    let degree = DEGREES.iter().find(|(word, _)| *word == call.word(DEGREE));
    let is_permanent = call.word(PERMANENT) == "yes";
    let factors = [
        ("area", area.cast_signed()),
        (DEGREE, degree.map_or(0, |(_, factor)| *factor)),
        ("permanence", if is_permanent { 3 } else { 0 }),
    ];
    rating::of(call, &factors)
}

fn price(_: Stats, call: &Call) -> Decided<Price> {
    let (mut price, rating) = (SCHOOL.price(POINTS), rating(call)?);
    let hint = "Try something smaller, or a lesser change.";
    (price.objections).extend(rating::hopeless(call, &rating, hint));
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let (who, rating) = (call.who, rating(call)?);
    let ego = Stats::of(cx, who).get(Stat::Ego);
    let percentage = Sum::of(
        format!("({}) × Ego {ego} =", rating.working()),
        ego * rating.total().max(0),
    );
    let roll = chance::roll(cx, who, KEY, &percentage, ["changes it", "fails"])?;
    trials::settle(cx, &TRIAL, roll.made_for(call.as_event()))
}

pub const TRIAL: Trial = Trial::waiting(KEY, conclude);

fn conclude(cx: &mut Decision, roll: &NotedRoll) -> Decided {
    let call = roll.r#use.as_ref().and_then(|used| Call::of(cx, used));
    if let Some(call) = &call.filter(|call| roll.succeeds() && call.word(PERMANENT) == "no") {
        let who = call.who;
        let throw = cx.roll(who, "Rounds", 2, 6)?;
        cx.remark(|_| Telling::detail([who], "lasts", format!("{throw} Rounds")));
        let ends_at = Some(clock::after(cx, throw.total().unsigned_abs()));
        let effect = Effect {
            ends_at,
            ..arts::effect(cx, call, KEY, who, POINTS)
        };
        effects::start(cx, effect);
    }
    Ok(())
}
