//! Agility (GH-POW-agility).

use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{HeldPower, Stat};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{MovementHooks, Power, StatHooks};
use crate::stats::movement::{Medium, Way, pace_aloft};

const KEY: &str = "agility";
const CHARGE: i32 = 2;

/// The Dexterity that the nimble count as having when pushed back (GH-DMG-06).
pub const SURE_FOOTED: i32 = 21;

pub const POWER: Power = Power {
    top_grade: 2,
    stats: StatHooks {
        modify: |_, agility, stat, sum| match stat {
            Stat::Dodge => sum.add("Agility", 1 + held::grade(agility)),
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
    let swing = pace_aloft(owner, "swinging", 2);
    ways.push(Way::new("swinging", "swings", KEY, swing).through(Medium::Air, CHARGE));
    let leap = |name, does, step, pace| Way {
        step,
        ..Way::new(name, does, KEY, pace).through(Medium::Leap, CHARGE)
    };
    let bound = owner.hindered(Stat::Move, Sum::of("Agility", 4));
    ways.push(leap("bounding", "bounds", Frames::ONE, bound.clone()));
    if agility.grade >= 2 {
        // In an Action, one leap of 8 m, or short ones for the whole of their Move.
        ways.push(leap("vaulting", "vaults", Frames::ACTION, bound));
        let run = pace_aloft(owner, "Agility", 1);
        ways.push(leap("springing", "springs", Frames::ACTION, run));
    }
}
