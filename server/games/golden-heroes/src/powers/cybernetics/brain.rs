//! A computer brain (GH-POW-cyber-brain): Frames of analysis make the next strike surer.

use longbox_rules::{Decided, Secrecy, Telling};

use crate::figures::Figures;
use crate::powers::{OPEN_ENDED, Power, held};
use crate::proto::{Stat, Term};
use crate::sum::modifier;
use crate::time::Frames;
use crate::uses::{Call, Param, Price, Use};
use crate::{Decision, effects};

const ANALYSIS: &str = "analysis";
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
    aim: |owner, _, plan| {
        plan.modifiers
            .push(modifier(ANALYSIS, Stat::Strike, bonus(owner)))
    },
    attacked: |cx, _, plan| effects::forget(cx, plan.attacker, ANALYSIS),
    ..Power::named("cyber-brain")
};

fn bonus(owner: Figures) -> i32 {
    effects::find(owner.table, owner.who, ANALYSIS)
        .map_or(0, |(_, analysis)| effects::number(analysis, ANALYSIS))
}

fn analyse(cx: &mut Decision, call: &Call) -> Decided {
    let amount = MOST
        .min(bonus(Figures::of(cx, call.who)) + held::grade(&call.held) * call.number("frames"));
    effects::remember(
        cx,
        call.who,
        ANALYSIS,
        vec![Term {
            name: ANALYSIS.to_owned(),
            amount,
        }],
        None,
    );
    let telling = Telling::detail(
        [call.who],
        ANALYSIS,
        format!("+{amount} to the next strike"),
    );
    cx.remark(telling.seen_by(Secrecy::Sheet(call.who)));
    Ok(())
}
