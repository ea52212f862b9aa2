//! An animal's leap into combat (GH-NPC-05): `pounce:metres=6`. It charges as Leaping does.

use super::{Detail, Power, held};
use crate::movement::Way;
use crate::proto::Stat;
use crate::sum::Sum;

const KEY: &str = "pounce";
const METRES: &str = "metres";
/// The least that makes a charge (GH-STRIKE-07).
const SHORTEST: i32 = 4;

pub const POWER: Power = Power {
    details: &[Detail::Number {
        key: METRES,
        least: SHORTEST,
        most: 99,
    }],
    modify: |_, _, stat, sum| {
        if stat == Stat::Charge {
            sum.floor("pounce", 2);
        }
    },
    ways: |owner, pounce, ways| {
        let reach = Sum::of("pounce", held::number(pounce, METRES).unwrap_or(SHORTEST));
        ways.push(Way::new(
            KEY,
            "pounces",
            KEY,
            owner.hindered(Stat::Move, reach),
        ));
    },
    ..Power::named(KEY)
};
