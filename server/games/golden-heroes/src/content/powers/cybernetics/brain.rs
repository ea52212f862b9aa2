//! A computer brain (GH-POW-cyber-brain): Frames of analysis make the next strike surer.

use longbox_rules::{Decided, Secrecy, Telling};

use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::proto::{Stat, Term};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{AttackHooks, OPEN_ENDED, Power};
use crate::stats::hooks::uses::{Call, Param, Price, Use};

const ANALYSIS: &str = "analysis";
/// The memory of it so far.
const ANALYSED: EffectKey = EffectKey::new(ANALYSIS);
const MOST: i32 = 5;

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    uses: &[Use {
        does: "analyses the scene",
        unnoticed: true,
        params: &[Param::Number {
            key: "frames",
            least: 1,
            most: 4,
            default: Some(1),
        }],
        price: |_, call| {
            Ok(Price::of(Frames::whole(
                call.number("frames").unsigned_abs(),
            )))
        },
        perform: analyse,
        ..Use::named(
            "analyse",
            "GH-POW-cyber-brain",
            "Add the Grade to the next strike for each Frame, up to +5",
        )
    }],
    attack: AttackHooks {
        before_own_attack: |owner, _, plan| {
            plan.modifiers
                .push(modifier(ANALYSIS, Stat::Strike, bonus(owner)))
        },
        after_own_attack: Some(|cx, _, plan| effects::forget(cx, plan.attacker, ANALYSED)),
        ..AttackHooks::NONE
    },
    ..Power::named("cyber-brain")
};

fn bonus(owner: Stats) -> i32 {
    effects::find(owner.table, owner.who, ANALYSED)
        .map_or(0, |(_, analysis)| effects::number(analysis, ANALYSIS))
}

fn analyse(cx: &mut Decision, call: &Call) -> Decided {
    let amount =
        MOST.min(bonus(Stats::of(cx, call.who)) + held::grade(&call.held) * call.number("frames"));
    effects::remember(
        cx,
        call.who,
        ANALYSED,
        vec![Term {
            name: ANALYSIS.to_owned(),
            amount,
        }],
        None,
    );
    cx.remark(|_| {
        Telling::detail(
            [call.who],
            ANALYSIS,
            format!("+{amount} to the next strike"),
        )
        .seen_by(Secrecy::Sheet(call.who))
    });
    Ok(())
}
