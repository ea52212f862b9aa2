//! Mind War (GH-POW-psi-mind-war): draining another psychic's points.

use longbox_rules::Decided;

use super::{SCHOOL, is_psychic};
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::Decision;
use crate::model::contest::ContestInFlight;
use crate::proto::{Condition, Effect};
use crate::rules::{contest, effects, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Stakes;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-psi-mind-war";
const KEY: &str = "mind-war";
const POINTS: &str = "points";

pub const USE: Use = Use {
    does: "wages Mind War",
    targets: Targets::foes(1, 1),
    params: &[Param::Number {
        key: POINTS,
        least: 1,
        most: arts::MAX_POINTS,
        default: Some(1),
    }],
    price,
    price_in_vain: Some(|call| Ok(SCHOOL.price(call.number(POINTS)))),
    perform,
    range: Some(20),
    ..School::art(
        KEY,
        RULE,
        "Drain a psychic within 20 m; each point after the first adds 1",
    )
};

pub const STAKES: Stakes = Stakes {
    won: drain,
    ..Stakes::named(KEY)
};

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = SCHOOL.price(call.number(POINTS));
    if !is_psychic(Stats::of(owner.table, call.target())) {
        price.objections.push(forbidden(
            RULE,
            "Mind War is waged only on psychics.",
            "Use `psi-blast`.",
        ));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let mut attack = contest::mental(cx, call.who, call.target(), KEY);
    attack
        .attack
        .push(arts::term("extra points", call.number(POINTS) - 1));
    contest::begin(cx, attack);
    Ok(())
}

fn drain(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    let victim = contest.victim;
    pools::spend(cx, victim, &SCHOOL.cost(contest.margin()));
    let drained = cx.game.character(victim).drained.get(SCHOOL.key);
    if let Some(emptied) = drained.filter(|pool| pool.left == 0) {
        let effect = Effect {
            name: "drained".to_owned(),
            character: victim.0,
            conditions: vec![Condition::OutCold.into()],
            ends_at: Some(emptied.recharges_at),
            ..Effect::default()
        };
        effects::start(cx, effect);
    }
    Ok(())
}
