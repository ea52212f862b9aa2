//! Shrink (GH-POW-shrink): the size of an insect.

use longbox_rules::{CharacterId, Decided};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision};
use crate::proto::{HeldPower, Stat};
use crate::rules::attack::charge;
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, Detail, MovementHooks, Power, SheetHooks, StatHooks,
};
use crate::stats::hooks::uses::Switch;
use crate::stats::movement::{ON_FOOT, Way};
use crate::stats::{held, powers};

const TINY: &str = "tiny";
/// Foes have yet to see them. The referee ends it for one who detects them.
const UNNOTICED: EffectKey = EffectKey::new("unnoticed");
/// A power that works as usual at this size.
const KEEPS: &str = "keeps";

pub const POWER: Power = Power {
    plain_effects: &[UNNOTICED],
    switch: Some(Switch {
        switched,
        ..Switch::showing(TINY)
    }),
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: KEEPS,
            most: 20,
        }],
        check: |shrink| {
            held::choices(shrink, KEEPS).try_for_each(|kept| powers::choose(kept).map(drop))
        },
        asks: &[Ask::optional(KEEPS, &[]).among(ask::other_powers)],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        limit,
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        enfeebles: |_, shrink, form| !keeps(shrink, &form.power),
        after_own_attack: Some(|cx, _, plan| be_noticed(cx, plan.attacker)),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        before_attack_on_owner: guard,
        ..DefenceHooks::NONE
    },
    movement: MovementHooks {
        before_own_move: steer,
        ..MovementHooks::NONE
    },
    ..Power::named("shrink")
};

fn keeps(shrink: &HeldPower, power: &str) -> bool {
    held::choices(shrink, KEEPS).any(|kept| kept == power)
}

fn limit(_: Stats, shrink: &HeldPower, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::StrikeAgainst => sum.add(TINY, -3),
        Stat::PushBackThreshold => sum.add(TINY, -10),
        Stat::Move if !keeps(shrink, "speed") => sum.cap(TINY, 1),
        _ => {}
    }
}

fn steer(_: Stats, shrink: &HeldPower, way: &mut Way) {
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

fn guard(owner: Stats, _: &HeldPower, plan: &mut Plan) {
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
        effects::start(cx, UNNOTICED.on(who));
    } else {
        charge::grow_into_combat(cx, who);
    }
    Ok(())
}

fn be_noticed(cx: &mut Checking, who: CharacterId) {
    effects::end_on(cx, who, UNNOTICED);
}
