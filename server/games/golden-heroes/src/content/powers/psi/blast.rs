//! Psi Blast (GH-POW-psi-blast, GH-R40): a mental bolt that ignores dividers.

use longbox_rules::Decided;

use super::{SCHOOL, is_psychic};
use crate::content::powers::affliction;
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::Decision;
use crate::model::contest::ContestInFlight;
use crate::model::forms::d6;
use crate::proto::{AttackForm, Contest, Harm, Quality};
use crate::rules::{contest, harm};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Stakes;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-psi-blast";
const NAME: &str = "psi-blast";
const POINTS: &str = "points";
const HITS: &str = "hits";

pub const USE: Use = Use {
    does: "uses Psi Blast",
    targets: Targets::foes(1, 1),
    params: &[
        Param::Number {
            key: POINTS,
            least: 2,
            most: arts::MAX_POINTS,
            default: Some(4),
        },
        Param::Word {
            key: HITS,
            among: &["htc", "htk"],
        },
    ],
    price,
    price_in_vain: Some(price_of_points),
    perform,
    range: Some(20),
    ..School::art(
        NAME,
        RULE,
        "Blast a non-psychic within 20 m: 2d6 for every 2 points",
    )
};

pub const STAKES: Stakes = Stakes {
    won: strike,
    ..Stakes::named(NAME)
};

fn price_of_points(call: &Call) -> Decided<Price> {
    if call.number(POINTS) % 2 != 0 {
        return Err(forbidden(
            RULE,
            "A Psi Blast takes its points in twos.",
            "Give an even number.",
        ));
    }
    Ok(SCHOOL.price(call.number(POINTS)))
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = price_of_points(call)?;
    if is_psychic(Stats::of(owner.table, call.target())) {
        price.objections.push(forbidden(
            RULE,
            "A Psi Blast cannot hurt a psychic.",
            "Use `mind-war`.",
        ));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let numbers = vec![arts::term(call.word(HITS), call.number(POINTS))];
    let attack = contest::mental(cx, call.who, call.target(), NAME);
    contest::begin(cx, Contest { numbers, ..attack });
    Ok(())
}

fn strike(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    let Some(psychic) = contest.attacker else {
        return Ok(());
    };
    let dice = |hits| Some(d6(contest.number(hits).unsigned_abs(), 0));
    let bolt = AttackForm {
        power: SCHOOL.key.to_owned(),
        htc: dice("htc"),
        htk: dice("htk"),
        ..AttackForm::default()
    };
    let damage = affliction::roll(cx, psychic, &bolt)?;
    let harm = Harm {
        qualities: vec![Quality::IgnoresDividers.into()],
        ..affliction::harm(psychic, contest.victim, damage)
    };
    harm::begin(cx, harm);
    Ok(())
}
