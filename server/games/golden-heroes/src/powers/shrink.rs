//! Shrink (GH-POW-shrink): the size of an insect.

use longbox_rules::{CharacterId, Decided};

use super::{Ask, Detail, Power, ask, held};
use crate::attack::charge;
use crate::attack::plan::Plan;
use crate::figures::Figures;
use crate::movement::{ON_FOOT, Way};
use crate::proto::{Effect, HeldPower, Stat};
use crate::sum::Sum;
use crate::uses::switch::Switch;
use crate::{Decision, effects, forbidden};

const TINY: &str = "tiny";
/// Foes have yet to see them. The referee ends it for one who detects them.
const UNNOTICED: &str = "unnoticed";
/// A power that works as usual at this size.
const KEEPS: &str = "keeps";

pub const POWER: Power = Power {
    details: &[Detail::Choice {
        key: KEEPS,
        most: 20,
    }],
    check: |shrink| held::choices(shrink, KEEPS).try_for_each(|kept| super::choose(kept).map(drop)),
    switch: Some(Switch {
        switched,
        ..Switch::showing(TINY)
    }),
    limit,
    steer,
    enfeebles: |_, shrink, form| !keeps(shrink, &form.power),
    guard,
    attacked: |cx, _, plan| be_noticed(cx, plan.attacker),
    asks: &[Ask::optional(KEEPS, &[]).among(ask::other_powers)],
    ..Power::named("shrink")
};

fn keeps(shrink: &HeldPower, power: &str) -> bool {
    held::choices(shrink, KEEPS).any(|kept| kept == power)
}

fn limit(_: Figures, shrink: &HeldPower, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::StrikeAgainst => sum.add(TINY, -3),
        Stat::PushBackThreshold => sum.add(TINY, -10),
        Stat::Move if !keeps(shrink, "speed") => sum.cap(TINY, 1),
        _ => {}
    }
}

fn steer(_: Figures, shrink: &HeldPower, way: &mut Way) {
    let power = if way.name == ON_FOOT {
        "speed"
    } else {
        way.power
    };
    if !keeps(shrink, power) {
        way.pace.cap(TINY, 1);
        way.straight = None;
    }
}

fn guard(owner: Figures, _: &HeldPower, plan: &mut Plan) {
    if effects::find(owner.table, owner.who, UNNOTICED).is_some() {
        plan.objections.push(forbidden(
            "GH-POW-shrink",
            format!("{} is too small to have been noticed.", owner.table.name(owner.who)),
            "They give themselves away by attacking; the referee can `effect end unnoticed` sooner.",
        ));
    }
}

fn switched(cx: &mut Decision, who: CharacterId, on: bool) -> Decided {
    be_noticed(cx, who);
    if on {
        charge::stop_growing(cx, who);
        effects::start(
            cx,
            Effect {
                name: UNNOTICED.to_owned(),
                character: who.0,
                ..Effect::default()
            },
        );
    } else {
        charge::grow_into_combat(cx, who);
    }
    Ok(())
}

fn be_noticed(cx: &mut Decision, who: CharacterId) {
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.name == UNNOTICED
    });
}
