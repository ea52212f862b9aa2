//! Intuition (GH-POW-intuition).

use longbox_rules::{Decided, Secrecy, Telling};

use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::Stat;
use crate::stats::hooks::power::{Power, StatHooks};
use crate::stats::hooks::uses::{Call, Price, Use};

/// The percentage of hunches that are true.
const RELIABILITY: i32 = 90;

pub const POWER: Power = Power {
    uses: &[Use {
        does: "has a hunch",
        unnoticed: true,
        price: |_, _| Ok(Price::of(Frames::NONE)),
        perform: hunch,
        ..Use::named(
            "hunch",
            "GH-POW-intuition",
            "Ask the referee for a hunch, which is true 9 times in 10",
        )
    }],
    stats: StatHooks {
        modify: |_, _, stat, sum| {
            if stat == Stat::Alertness {
                sum.add("Intuition", 1);
            }
        },
        ..StatHooks::NONE
    },
    ..Power::named("intuition")
};

fn hunch(cx: &mut Decision, call: &Call) -> Decided {
    let rolled = cx
        .roll_seen_by(Secrecy::Referee, call.who, "hunch", 1, 100)?
        .total();
    let (verdict, outcome) = if rolled <= RELIABILITY {
        ("tell the truth", "success")
    } else {
        ("mislead them", "failure")
    };
    cx.remark(|_| {
        let text = format!("{rolled}, true on {RELIABILITY} or less: {verdict}");
        Telling::detail([call.who], "hunch", text)
            .seen_by(Secrecy::Referee)
            .outcome(outcome)
    });
    Ok(())
}
