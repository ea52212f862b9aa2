//! Conscious Probability Manipulation (GH-POW-probability): willing a piece of luck.

use longbox_rules::{Decided, Secrecy, Telling};

use super::{probability_luck, rating};
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::Stat;
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{MakingHooks, Power};
use crate::stats::hooks::uses::{Call, Param, Price, Use};

const KEY: &str = "probability";
const RULE: &str = "GH-POW-probability";

const SIZE: &str = "size";
const DEGREE: &str = "degree";
const CONTROL: &str = "control";

/// From the likeliest, which costs 1; each costs 2 more than the last.
const DEGREES: [&str; 4] = ["even", "remote", "freakish", "impossible"];
/// The Size of a person.
const USUAL_SIZE: i32 = 3;

pub const POWER: Power = Power {
    uses: &[ALTER_ODDS],
    making: MakingHooks {
        shares_a_line: true,
        ..MakingHooks::NONE
    },
    ..Power::named(KEY)
};

const ALTER_ODDS: Use = Use {
    does: "wills a piece of luck",
    params: &[
        Param::Number {
            key: SIZE,
            least: 0,
            most: 99,
            default: Some(USUAL_SIZE),
        },
        Param::Word {
            key: DEGREE,
            among: &DEGREES,
        },
        Param::Word {
            key: CONTROL,
            among: &["no", "yes"],
        },
        rating::REFINEMENT,
        rating::HARDER,
    ],
    unnoticed: true,
    claims: |call, made| rating::claim(rating(call), made),
    price,
    perform,
    ..Use::named(
        "alter-odds",
        RULE,
        "Will a piece of luck, as the referee rates it",
    )
};

fn rating(call: &Call) -> Decided<Sum> {
    let area = match call.number(SIZE) {
        size @ ..=3 => size,
        4..=8 => 4,
        9.. => 5,
    };
    let degree = (1..)
        .step_by(2)
        .zip(DEGREES)
        .find(|(_, word)| *word == call.word(DEGREE));
    let factors = [
        ("area", area),
        (DEGREE, degree.map_or(1, |(cost, _)| cost)),
        (CONTROL, (call.word(CONTROL) == "yes").into()),
    ];
    rating::of(call, &factors)
}

fn price(_: Stats, call: &Call) -> Decided<Price> {
    let (mut price, rating) = (Price::of(Frames::ACTION), rating(call)?);
    let hint = "Try for something smaller or likelier.";
    (price.objections).extend(rating::hopeless(call, &rating, hint));
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let (who, rating) = (call.who, rating(call)?);
    let (ego, secrecy) = (Stats::of(cx, who).get(Stat::Ego), Secrecy::Sheet(who));
    let percentage = ego * rating.total().max(0);
    cx.remark(|_| {
        let text = format!("({}) × Ego {ego} = {percentage}%", rating.working());
        Telling::detail([who], "rating", text).seen_by(secrecy)
    });
    probability_luck::roll(cx, who, KEY, percentage, secrecy).map(drop)
}
