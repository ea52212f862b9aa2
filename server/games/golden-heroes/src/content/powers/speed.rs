//! Speed (GH-POW-speed): a faster Move on the ground, in half Frames, and first in a side.

use longbox_rules::names;

use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{HeldPower, Stat};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{
    Detail, MovementHooks, OPEN_ENDED, Power, SheetHooks, StatHooks, TimeHooks,
};
use crate::stats::movement::{Medium, Way};

/// `goes=by-dexterity` gives up going first.
const GOES: &str = "goes";
const BY_DEXTERITY: &str = "by-dexterity";
/// How many times their own Move a runner can go and still breathe.
const BREATHLESS: i32 = 8;
/// Further Grades add nothing, so that no pace can overflow.
const MOST_DOUBLINGS: u32 = 16;

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[Detail::Choice { key: GOES, most: 1 }],
        check: |speed| {
            held::choices(speed, GOES).try_for_each(|goes| {
                names::choose("way to go", goes, [("first", ()), (BY_DEXTERITY, ())])
            })
        },
        asks: &[Ask::optional(GOES, &["first", BY_DEXTERITY])],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        modify,
        ..StatHooks::NONE
    },
    movement: MovementHooks {
        before_own_move: steer,
        needs_legs_or_wings: true,
        needs_the_ground: true,
        ..MovementHooks::NONE
    },
    time: TimeHooks {
        goes_first: |speed| held::choices(speed, GOES).all(|goes| goes != BY_DEXTERITY),
        ..TimeHooks::NONE
    },
    ..Power::named("speed")
};

fn modify(owner: Stats, speed: &HeldPower, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::Move => sum.add("Speed", owner.own_move() * (times(owner, speed, 2) - 1)),
        Stat::Dodge => sum.add("Speed", 3),
        Stat::Charge => sum.floor("Speed", 4),
        _ => {}
    }
}

fn steer(owner: Stats, speed: &HeldPower, way: &mut Way) {
    if way.step == Frames::ONE {
        way.step = Frames::HALF;
    }
    if way.medium == Medium::Ground {
        let mut pace = owner.unhindered(Stat::Move);
        let more = times(owner, speed, 3) - times(owner, speed, 2);
        pace.add("straight", owner.own_move() * more);
        way.straight = Some(owner.hindered(Stat::Move, pace));
    }
}

/// How many times their own Move the owner goes, given the figure at Grade 1.
fn times(owner: Stats, speed: &HeldPower, at_first: i32) -> i32 {
    let times = at_first << speed.grade.saturating_sub(1).min(MOST_DOUBLINGS);
    if breathes_anywhere(owner) {
        times
    } else {
        times.min(BREATHLESS)
    }
}

/// With Health's environmental survival.
fn breathes_anywhere(owner: Stats) -> bool {
    owner.power("health").is_some_and(|health| {
        held::choices(health, "kind").any(|kind| kind == "environmental-survival")
            || held::choices(health, "environment").next().is_some()
    })
}
