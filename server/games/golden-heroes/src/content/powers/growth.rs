//! Growth (GH-POW-growth): a giant form, whose figures are rolled once.

use longbox_rules::geometry::Body;
use longbox_rules::{CharacterId, Decided};

use crate::model::Decision;
use crate::model::forms::d6;
use crate::model::sum::Sum;
use crate::proto::{HeldPower, Hits, Stat};
use crate::rules::attack::charge;
use crate::rules::physique;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{Detail, MakingHooks, Power, SheetHooks, StatHooks};
use crate::stats::hooks::uses::Switch;
use crate::stats::physique::{HTC, HTK, STRENGTH, VIGOUR, given, points};

const GIANT: &str = "giant";

pub const POWER: Power = Power {
    switch: Some(Switch {
        switched,
        ..Switch::showing(GIANT)
    }),
    sheet: SheetHooks {
        details: &[
            Detail::Number {
                key: STRENGTH,
                least: 1,
                most: 6,
            },
            Detail::Number {
                key: VIGOUR,
                least: 1,
                most: 6,
            },
            points(HTC),
            points(HTK),
        ],
        before_play: complete,
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify,
        sizes_heavier: |_, _| 1,
        resize: |Body { width, height }| Body {
            width: width + width,
            height: height + height,
        },
        extra_hits: |growth| Hits {
            htc: given(growth, HTC),
            htk: given(growth, HTK),
        },
        ..StatHooks::NONE
    },
    making: MakingHooks::COSTUME,
    ..Power::named("growth")
};

fn complete(cx: &mut Decision, who: CharacterId, growth: &mut HeldPower) -> Decided {
    for key in [STRENGTH, VIGOUR, HTC, HTK] {
        let dice = match key {
            HTC | HTK => physique::hit_dice(given(growth, VIGOUR)),
            _ => d6(1, 0),
        };
        if held::number(growth, key).is_none() {
            physique::roll(cx, who, growth, key, dice)?;
        }
    }
    Ok(())
}

fn switched(cx: &mut Decision, who: CharacterId, on: bool) -> Decided {
    if on {
        charge::grow_into_combat(cx, who);
    } else {
        charge::stop_growing(cx, who);
    }
    Ok(())
}

fn modify(owner: Stats, growth: &HeldPower, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::Strength => sum.add(GIANT, given(growth, STRENGTH)),
        Stat::Vigour => sum.add(GIANT, given(growth, VIGOUR)),
        // Half as much again, with a half rounded up (GH-R28).
        Stat::Move => sum.add(GIANT, (owner.own_move() + 1) / 2),
        Stat::PushBackThreshold => sum.add(GIANT, 5),
        _ => {}
    }
}
