//! A character's ways of moving (GH-TIME-05).

use longbox_rules::Refusal;

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{Handling, Stat};
use crate::stats::derive::Stats;
use crate::stats::effects;

/// The way that needs no power.
pub const ON_FOOT: &str = "foot";
/// The effect that halves one way of moving, which its one number names (GH-STRIKE-04).
pub const LAMED: EffectKey = EffectKey::new("lamed");

/// What bears a character along.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// Any surface, a wall included.
    Ground,
    /// They push off from the ground.
    Leap,
    /// They need no ground, and so can pull out of a fall.
    Air,
}

/// A way of moving, as one character has it.
pub struct Way {
    /// The keyword after `--by`, which is stored in the log.
    pub name: &'static str,
    /// Follows the mover's name in a headline.
    pub does: &'static str,
    /// The power that gives it; empty for none.
    pub power: &'static str,
    pub medium: Medium,
    /// On the ground, it also goes up walls and across ceilings.
    pub clings: bool,
    /// The Damage Modifier that its power gives to a charge, if it gives one.
    pub charge: Option<i32>,
    /// It takes this long, or a multiple.
    pub step: Frames,
    /// The most that it can last from now, if there is a limit.
    pub longest: Option<Frames>,
    /// Metres per Frame. [`Stats::hindered`] slows one that does not follow from Move.
    pub pace: Sum,
    /// The pace on a long, straight stretch, if that is better.
    pub straight: Option<Sum>,
    /// Why it cannot be used now.
    pub objection: Option<Refusal>,
}

impl Way {
    /// A way that goes over the ground, Frame by Frame.
    pub fn new(name: &'static str, does: &'static str, power: &'static str, pace: Sum) -> Self {
        Self {
            name,
            does,
            power,
            medium: Medium::Ground,
            clings: false,
            charge: None,
            step: Frames::ONE,
            longest: None,
            pace,
            straight: None,
            objection: None,
        }
    }

    /// The same way off the ground, with the Damage Modifier of a charge that ends it.
    #[must_use]
    pub fn through(self, medium: Medium, charge: i32) -> Self {
        Self {
            medium,
            charge: Some(charge),
            ..self
        }
    }

    /// The Damage Modifier of a charge that ends a move this way (GH-STRIKE-07).
    pub fn charge_modifier(&self, mover: Stats) -> Sum {
        let Some(own) = self.charge else {
            return mover.explain(Stat::Charge);
        };
        let mut sum = mover.off_the_ground(Stat::Charge);
        sum.floor(self.name, own);
        mover.hindered(Stat::Charge, sum)
    }

    /// Whether a move this way can end off the ground.
    pub fn stays_aloft(&self) -> bool {
        self.clings || self.medium == Medium::Air
    }

    pub fn metres(&self, time: Frames, straight: bool) -> i64 {
        let pace = self.straight.as_ref().filter(|_| straight);
        i64::from(pace.unwrap_or(&self.pace).total()) * i64::from(time.halves()) / 2
    }
}

pub fn on_foot(mover: Stats) -> Way {
    Way::new(ON_FOOT, "moves", "", mover.explain(Stat::Move))
}

/// A fifth of Move, to the nearest metre (GH-GEN-03).
pub fn swimming(mover: Stats) -> Sum {
    let on_foot = mover.get(Stat::Move);
    Sum::of(
        format!("Move {on_foot} gives"),
        on_foot.saturating_add(2) / 5,
    )
}

/// The pace of a leap or a swing that covers so many `times` a character's Move.
pub fn pace_aloft(mover: Stats, cause: &'static str, times: i32) -> Sum {
    let mut pace = mover.off_the_ground(Stat::Move);
    pace.add(cause, pace.total().saturating_mul(times - 1));
    mover.hindered(Stat::Move, pace)
}

/// Every way in which a character can move, walking first.
pub fn ways(mover: Stats) -> Vec<Way> {
    let mut ways = vec![on_foot(mover)];
    for (power, held) in mover.powers() {
        (power.movement.add_ways)(mover, held, &mut ways);
    }
    for way in ways.iter_mut().filter(|way| way.name != ON_FOOT) {
        for pace in [&mut way.pace].into_iter().chain(&mut way.straight) {
            limp(mover, way.name, pace);
        }
    }
    for way in &mut ways {
        for (power, held) in mover.powers() {
            (power.movement.before_own_move)(mover, held, way);
        }
        way.objection = way.objection.take().or_else(|| out_of_place(mover, way));
        if way.pace.total() <= 0 {
            let message = format!("{} cannot move.", mover.table.name(mover.who));
            let hint = "`sheet` shows why their Move is 0.";
            (way.objection).get_or_insert(forbidden("GH-TIME-05", message, hint));
        }
    }
    ways
}

/// The name of a character's fastest way of moving; of equals, the first.
pub fn fastest(mover: Stats) -> &'static str {
    let ways = ways(mover).into_iter().rev();
    let best = ways.max_by_key(|way| way.metres(Frames::ONE, true));
    best.map_or(ON_FOOT, |way| way.name)
}

/// Halves the pace of a way for each time that it has been lamed.
pub(super) fn limp(mover: Stats, way: &str, pace: &mut Sum) {
    for lamed in mover.effects().filter(|effect| effects::is(effect, LAMED)) {
        if lamed.numbers.iter().any(|named| named.name == way) {
            pace.cap(LAMED.name(), pace.total() / 2);
        }
    }
}

/// Why a way is no use to someone who is falling, or at the wheel.
fn out_of_place(mover: Stats, way: &Way) -> Option<Refusal> {
    let (scene, name) = (&mover.table.game.surroundings, mover.table.name(mover.who));
    if scene.falls.contains_key(&mover.who) && way.medium != Medium::Air {
        let hint = "They can fly, glide or swing out of it, or be saved with `fall NAME 0`.";
        return Some(forbidden("GH-ENV-02", format!("{name} is falling."), hint));
    }
    let (vehicle, handling) = scene.handled_by(mover.who)?;
    (handling == Handling::Driving && way.name != ON_FOOT).then(|| {
        let message = format!("{name} is driving the {}.", vehicle.name);
        forbidden("GH-ENV-06", message, "`put-down NAME` leaves the wheel.")
    })
}
