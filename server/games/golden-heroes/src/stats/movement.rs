//! A character's ways of moving (GH-TIME-05).

use longbox_rules::Refusal;

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::Stat;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;

/// The way that needs no power.
pub const ON_FOOT: &str = "foot";

/// A way of moving, as one character has it.
pub struct Way {
    /// The keyword after `--by`, which is stored in the log.
    pub name: &'static str,
    /// Follows the mover's name in a headline.
    pub does: &'static str,
    /// The power that gives it; empty for none.
    pub power: &'static str,
    /// It takes this long, or a multiple.
    pub step: Frames,
    /// Metres per Frame. [`Stats::hindered`] slows one that does not follow from Move.
    pub pace: Sum,
    /// The pace on a long, straight stretch, if that is better.
    pub straight: Option<Sum>,
    /// Why it cannot be used now.
    pub objection: Option<Refusal>,
}

impl Way {
    /// A way that goes Frame by Frame.
    pub fn new(name: &'static str, does: &'static str, power: &'static str, pace: Sum) -> Self {
        Self {
            name,
            does,
            power,
            step: Frames::ONE,
            pace,
            straight: None,
            objection: None,
        }
    }

    pub fn metres(&self, time: Frames, straight: bool) -> i64 {
        let pace = self.straight.as_ref().filter(|_| straight);
        i64::from(pace.unwrap_or(&self.pace).total()) * i64::from(time.halves()) / 2
    }
}

/// Every way in which a character can move, walking first.
pub fn ways(mover: Stats) -> Vec<Way> {
    let mut ways = vec![Way::new(ON_FOOT, "moves", "", mover.explain(Stat::Move))];
    for (power, held) in mover.powers() {
        (power.movement.add_ways)(mover, held, &mut ways);
    }
    for way in &mut ways {
        for (power, held) in mover.powers() {
            (power.movement.before_own_move)(mover, held, way);
        }
        way.objection = Deed::Move.barred(mover).or(way.objection.take());
        if way.pace.total() <= 0 {
            let message = format!("{} cannot move.", mover.table.name(mover.who));
            let hint = "`sheet` shows why their Move is 0.";
            (way.objection).get_or_insert(forbidden("GH-TIME-05", message, hint));
        }
    }
    ways
}
