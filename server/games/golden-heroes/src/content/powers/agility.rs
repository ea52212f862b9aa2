//! Agility (GH-POW-agility).

use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{HeldPower, Stat};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{MovementHooks, Power, StatHooks};
use crate::stats::movement::Way;

const KEY: &str = "agility";

/// The Dexterity that the nimble count as having when pushed back (GH-DMG-06).
pub const SURE_FOOTED: i32 = 21;

pub const POWER: Power = Power {
    top_grade: 2,
    stats: StatHooks {
        modify: |_, agility, stat, sum| match stat {
            Stat::Dodge => sum.add("Agility", 1 + held::grade(agility)),
            Stat::Charge => sum.floor("Agility", 2),
            Stat::Footing => sum.floor("Agility", SURE_FOOTED),
            _ => {}
        },
        ..StatHooks::NONE
    },
    movement: MovementHooks {
        add_ways: ways,
        needs_legs_or_wings: true,
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};

fn ways(owner: Stats, agility: &HeldPower, ways: &mut Vec<Way>) {
    let mut swing = owner.explain(Stat::Move);
    swing.add("swinging", swing.total());
    ways.push(Way::new("swinging", "swings", KEY, swing));
    let bound = owner.hindered(Stat::Move, Sum::of("Agility", 4));
    ways.push(Way::new("bounding", "bounds", KEY, bound.clone()));
    if agility.grade >= 2 {
        // The same pace, in one leap of 8 m.
        ways.push(Way {
            step: Frames::ACTION,
            ..Way::new("vaulting", "vaults", KEY, bound)
        });
    }
}
