//! What the book's animals have that is on no table of powers (GH-NPC-05).

use crate::forbidden;
use crate::model::sum::Sum;
use crate::proto::Stat;
use crate::stats::held;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{Detail, MovementHooks, Power, SheetHooks};
use crate::stats::movement::{Medium, Way};

const KEY: &str = "pounce";
const METRES: &str = "metres";
/// The least that makes a charge (GH-STRIKE-07).
const SHORTEST: i32 = 4;

/// A leap into combat, which charges as Leaping does: `pounce:metres=6`.
pub const POUNCE: Power = Power {
    sheet: SheetHooks {
        details: &[Detail::Number {
            key: METRES,
            least: SHORTEST,
            most: 99,
        }],
        ..SheetHooks::NONE
    },
    movement: MovementHooks {
        add_ways: |owner, pounce, ways| {
            let reach = Sum::of("pounce", held::number(pounce, METRES).unwrap_or(SHORTEST));
            let way = Way::new(KEY, "pounces", KEY, owner.hindered(Stat::Move, reach));
            ways.push(way.through(Medium::Leap, 2));
        },
        ..MovementHooks::NONE
    },
    ..Power::named(KEY)
};

/// A body with no attack but its grapple.
pub const COILS: Power = Power {
    bars: |owner, deed| {
        matches!(deed, Deed::Attack(form) if form.name != "grapple").then(|| {
            let message = format!("{} can only grapple.", owner.table.name(owner.who));
            forbidden("GH-NPC-05", message, "Leave out --with.")
        })
    },
    ..Power::named("coils")
};
