//! Larger (GH-POW-larger). The attributes and hits that it gives are already on a finished sheet.

use longbox_rules::{Decided, names};

use crate::model::forms::d6;
use crate::model::sum::Sum;
use crate::proto::{HeldPower, Stat};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{Detail, OPEN_ENDED, Power, SheetHooks, StatHooks};
use crate::stats::physique::{HTC, HTK, STRENGTH, VIGOUR, points};

const BUILD: &str = "build";
const TALLER: &str = "taller";
const BROADER: &str = "broader";

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: BUILD,
                most: 1,
            },
            points(STRENGTH),
            points(VIGOUR),
            points(HTC),
            points(HTK),
        ],
        check,
        when_grade_gained: Some(|cx, gain| {
            gain.strength(cx, d6(1, 2))?;
            gain.vigour(cx, d6(1, 2))
        }),
        asks: &[Ask::one(BUILD, &[TALLER, BROADER])],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify,
        ..StatHooks::NONE
    },
    ..Power::named("larger")
};

fn check(larger: &HeldPower) -> Decided {
    held::choices(larger, BUILD)
        .try_for_each(|build| names::choose(BUILD, build, [(TALLER, ()), (BROADER, ())]))
}

fn modify(owner: Stats, larger: &HeldPower, stat: Stat, sum: &mut Sum) {
    let grade = held::grade(larger);
    let taller = held::choices(larger, BUILD).all(|build| build != BROADER);
    match stat {
        // Half of their own Move for each Grade, with a half rounded up (GH-R28).
        Stat::Move if taller => sum.add("Larger", (owner.own_move() * grade + 1) / 2),
        Stat::PushBackThreshold => sum.add("Larger", 5 * (grade - i32::from(taller))),
        _ => {}
    }
}
