//! Flight (GH-POW-flight): a pace of its own, which builds up on a long, straight stretch.

use crate::model::sum::Sum;
use crate::model::tables::Bands;
use crate::proto::{HeldPower, Stat};
use crate::rules::movement;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::{Detail, MovementHooks, Power, SheetHooks};
use crate::stats::movement::{Medium, Way};

const KEY: &str = "flight";
/// The combat pace of a creature that is slower than its Grade (GH-NPC-05).
const METRES: &str = "metres";
/// The Damage Modifier of a dive into combat.
const DIVE: i32 = 5;
/// 11.2 km a second, at three quarters of a second to the Frame (GH-R02).
const ESCAPE_VELOCITY: i32 = 8400;

/// All in metres per Frame.
#[derive(Clone, Copy)]
struct Wings {
    combat: i32,
    /// What each Round of straight flight adds.
    gain: i32,
    top: i32,
}

#[rustfmt::skip]
const GRADES: Bands<Wings> = Bands(&[
    (1, Wings { combat: 15, gain: 1,  top: 17 }),
    (2, Wings { combat: 20, gain: 2,  top: 30 }),
    (3, Wings { combat: 25, gain: 40, top: 185 }),
    (4, Wings { combat: 30, gain: 80, top: ESCAPE_VELOCITY }),
]);

pub const POWER: Power = Power {
    top_grade: 4,
    sheet: SheetHooks {
        details: &[Detail::Number {
            key: METRES,
            least: 1,
            most: 15,
        }],
        merge: |own, lent| {
            // A slow flier takes the pace of the Flight that is lent.
            for pace in own.numbers.iter_mut().filter(|it| it.name == METRES) {
                pace.amount = pace.amount.max(GRADES.at(held::grade(lent)).combat);
            }
            held::merge(own, lent);
        },
        ..SheetHooks::NONE
    },
    movement: MovementHooks {
        add_ways: |owner, flight, ways| ways.push(flying(owner, flight)),
        needs_legs_or_wings: true,
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};

fn flying(owner: Stats, flight: &HeldPower) -> Way {
    let mut wings = GRADES.at(held::grade(flight));
    wings.combat = held::number(flight, METRES).unwrap_or(wings.combat);
    let combat = Sum::of("Flight", wings.combat);
    let rounds = i32::try_from(movement::rounds_straight(owner, KEY)).unwrap_or(i32::MAX);
    let mut straight = combat.clone();
    let gained = wings.gain.saturating_mul(rounds);
    straight.add("acceleration", gained.min(wings.top - wings.combat));
    Way {
        straight: Some(owner.hindered(Stat::Move, straight)),
        ..Way::new(KEY, "flies", KEY, owner.hindered(Stat::Move, combat)).through(Medium::Air, DIVE)
    }
}
