//! Stretch (GH-POW-stretch): long limbs, and a body that gives with a blow.

use longbox_rules::{CharacterId, Decided, Telling};

use crate::content::responses::dodge::DODGE;
use crate::model::harm::HarmInFlight;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision};
use crate::proto::{HeldPower, Hits, Layer, Quality, Stat};
use crate::rules::harm::{self, Reduction, injury};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Plan, Protection};
use crate::stats::hooks::power::{AttackHooks, DefenceHooks, MakingHooks, Power, StatHooks};
use crate::stats::hooks::uses::{Param, Use};

const KEY: &str = "stretch";
/// In metres, at Grade 1.
const REACH: i32 = 6;
/// In metres, at Grade 2, to which the book sets no limit.
const FURTHEST: i32 = 9999;
const METRES: &str = "metres";
/// In metres: how far Grade 2 stretches before it hurts.
const PAINLESS: i32 = 20;

pub const POWER: Power = Power {
    top_grade: 2,
    uses: &[STRETCH],
    stats: StatHooks {
        modify,
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        after_own_attack: Some(attacked),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        protection: Some(Protection {
            layer: Layer::Body,
            apply: give,
        }),
        ..DefenceHooks::NONE
    },
    making: MakingHooks::COSTUME,
    ..Power::named(KEY)
};

const STRETCH: Use = Use {
    does: "stretches",
    moves_the_body: true,
    params: &[Param::Number {
        key: METRES,
        least: 1,
        most: FURTHEST,
        default: Some(PAINLESS),
    }],
    known: |_, power, _| power.grade >= 2,
    perform: |cx, call| {
        strain(cx, call.who, call.number(METRES));
        Ok(())
    },
    ..Use::named(
        KEY,
        "GH-POW-stretch",
        "Stretch to any length, for 1 HTC per 5 m past 20",
    )
};

fn modify(_: Stats, power: &HeldPower, stat: Stat, sum: &mut Sum) {
    if stat == Stat::Reach {
        sum.floor("Stretch", if power.grade >= 2 { FURTHEST } else { REACH });
    }
}

/// An attack with no range of its own is made by stretching to the target.
fn attacked(cx: &mut Checking, _: &HeldPower, plan: &Plan) {
    if let Some(metres) = plan.situation.range.filter(|_| plan.form.range == 0) {
        strain(cx, plan.attacker, metres);
    }
}

fn strain(cx: &mut Checking, who: CharacterId, metres: i32) {
    let htc = (metres - PAINLESS) / 5;
    if htc > 0 {
        cx.remark(|_| Telling::detail([who], KEY, format!("{metres} m costs {htc} HTC")));
        injury::wound(cx, who, Hits { htc, htk: 0 }, 0);
    }
}

/// A dodge of a concussive attack halves it, however the roll went.
fn give(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if harm.response == DODGE.name && harm.qualities.contains(&Quality::Concussive) {
        let reduction = Reduction {
            layer: Layer::Body,
            cause: KEY,
            working: "halves it",
            after: Hits {
                htc: harm.damage.htc / 2,
                htk: harm.damage.htk / 2,
            },
            eases_push_back: true,
        };
        harm::reduce(cx, harm, reduction);
    }
    Ok(())
}
