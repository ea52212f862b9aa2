//! The move that a charge would follow on from (GH-STRIKE-07, GH-R76).

use crate::model::approach::Stride;
use crate::model::frames::Frames;
use crate::proto::Stat;
use crate::stats::derive::Stats;
use crate::stats::movement::{self, Way};
use crate::stats::time::Slots;

/// In metres.
pub const LEAST: i64 = 4;

/// The way in which a character has just come far enough to charge, if they have.
pub fn of(mover: Stats) -> Option<Way> {
    let name = match Slots::of(mover.table, mover.who) {
        Some(slots) => {
            let strides = mover.table.game.approaches.strides(mover.who);
            let last = strides.last().filter(|last| is_fresh(mover, slots, last))?;
            (metres_in_last_action(strides) >= LEAST).then_some(&last.moved.way)?
        }
        None => return Some(untimed(mover)),
    };
    (movement::ways(mover).into_iter()).find(|way| way.name == name)
}

/// Outside a fight no move is needed. One that has just been made counts, or else the best that
/// could be.
fn untimed(mover: Stats) -> Way {
    let last = (mover.character.last_move.as_ref()).filter(|it| it.at == mover.table.game.clock);
    let merit = |way: &Way| {
        let is_last = last.is_some_and(|last| last.way == way.name);
        let is_open = way.objection.is_none();
        (is_last, is_open, way.charge_modifier(mover).total())
    };
    let best = movement::ways(mover).into_iter().max_by_key(merit);
    best.unwrap_or_else(|| movement::on_foot(mover))
}

/// Whether a stride is over, and none of the mover's Frames has gone by since, used or not.
fn is_fresh(mover: Stats, slots: Slots, stride: &Stride) -> bool {
    let (left, owed) = (Frames::ROUND - stride.ends(), stride.owed());
    let allowance = Frames::whole(mover.get(Stat::Frames).unsigned_abs());
    let untouched = match mover.table.game.clock.saturating_sub(stride.moved.at) {
        0 => (slots.this_round(), slots.owed()) == (left, owed),
        1 => left == Frames::NONE && slots.this_round() + owed == allowance + slots.owed(),
        _ => false,
    };
    // A move of more than a Round is recorded as it sets out, and again as it ends.
    untouched && stride.time() <= Frames::ROUND
}

/// How far the last of `strides` went within one Action, with those of the same way that led
/// straight up to it.
fn metres_in_last_action(strides: &[Stride]) -> i64 {
    let (mut metres, mut left, mut later) = (0, Frames::ACTION, None::<&Stride>);
    for stride in strides.iter().rev() {
        if later.is_some_and(|later| !stride.runs_into(later)) {
            break;
        }
        let (counted, whole) = (stride.time().min(left), stride.time().halves().max(1));
        metres += stride.moved.metres * i64::from(counted.halves()) / i64::from(whole);
        (left, later) = (left - counted, Some(stride));
    }
    metres
}
