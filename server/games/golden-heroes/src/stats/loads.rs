//! What carrying an object does to a character (GH-STRIKE-11, GH-STRIKE-12).

use longbox_rules::Refusal;

use crate::forbidden;
use crate::model::sizes::Size;
use crate::model::sum::Sum;
use crate::proto::{Handling, Object, Stat};
use crate::stats::derive::Stats;
use crate::stats::surroundings;

pub fn too_heavy_to_throw(thrower: Stats, object: &Object) -> Option<Refusal> {
    too_weak(
        thrower,
        Stat::Strength,
        object,
        "GH-STRIKE-12",
        "throw",
        Size::to_throw,
    )
}

pub fn too_weak(
    mover: Stats,
    strength: Stat,
    object: &Object,
    rule: &str,
    verb: &str,
    needs: impl Fn(Size) -> i32,
) -> Option<Refusal> {
    let Some(size) = surroundings::size(object) else {
        let message = format!("The {} cannot be moved from there.", object.name);
        return Some(forbidden(
            rule,
            message,
            "`smash --part` tears off a piece.",
        ));
    };
    let (needed, strength) = (needs(size), mover.get(strength));
    (strength < needed).then(|| {
        let message = format!(
            "It takes Strength {needed} to {verb} the {} ({size}), and {} has {strength}.",
            object.name,
            mover.table.name(mover.who)
        );
        forbidden(rule, message, "`sheet` shows the largest Size they can.")
    })
}

pub fn doing(handling: Handling) -> &'static str {
    match handling {
        Handling::Unspecified | Handling::Carrying => "carrying",
        Handling::Pushing => "pushing",
        Handling::Driving => "driving",
    }
}

/// The Strength that counts for one way of handling a thing.
fn strength(mover: Stats, handling: Handling) -> i32 {
    mover.get(match handling {
        Handling::Pushing => Stat::Hauling,
        _ => Stat::Strength,
    })
}

/// A load too heavy to throw halves Move, and a driver moves as the vehicle does (GH-ENV-06).
pub fn modify(mover: Stats, stat: Stat, sum: &mut Sum) {
    if stat != Stat::Move {
        return;
    }
    match mover.table.game.surroundings.handled_by(mover.who) {
        Some((vehicle, Handling::Driving)) => {
            *sum = Sum::of("driving", surroundings::per_frame(mover, vehicle));
        }
        Some((load, handling)) if strength(mover, handling) < Size::of(load.size).to_throw() => {
            sum.cap(doing(handling), sum.total() / 2);
        }
        _ => {}
    }
}
