//! A move to a destination: its route, the Frames that it needs, and whether it is a long, straight
//! stretch (GH-TIME-05, GH-R94).

use longbox_proto::map::v1::Destination;
use longbox_rules::geometry::{Length, Passage, Point, Route};
use longbox_rules::{CharacterId, Decided, Goal, points};

use super::course::Course;
use super::{carrying, drops, rounds_straight};
use crate::model::Checking;
use crate::model::frames::Frames;
use crate::rules::time::turn;
use crate::rules::touch;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::movement::Way;

/// Whoever goes toward something spends no more Frames once they are this near.
pub const ARMS_LENGTH: Length = Length::whole(2);

/// What a move says of itself, which wins over the map.
#[derive(Clone, Copy)]
pub struct Typed {
    pub time: Option<Frames>,
    pub straight: bool,
}

#[derive(Clone)]
pub struct Journey {
    pub route: Route,
    pub time: Frames,
    /// The map shows it to be part of a long, straight stretch.
    pub is_a_stretch: bool,
    /// How long it must last to be so, if it can be.
    stretch: Option<Frames>,
}

impl Journey {
    /// Refuses one that has no route, or too long a one. Whether the mover may move at all is left to
    /// the caller.
    pub fn plan(
        cx: &mut Checking,
        who: CharacterId,
        way: &Way,
        destination: &Destination,
        typed: Typed,
    ) -> Decided<Self> {
        let course = Course::of(Stats::of(cx, who), way)?;
        let meant = cx.goal(who, destination, course.passage())?;
        let (from, goal, is_toward) = (course.from, meant.point(), !matches!(meant, Goal::At(_)));
        let found = match meant {
            Goal::At(_) => course.to(goal),
            Goal::Toward(_) => course.to(goal).or_else(|| Some(course.toward(goal))),
            Goal::Beside(_) => Some(course.toward(goal)),
        };
        let route = match found {
            Some(route) => route,
            None => {
                let refusal = cx.no_way(who, [from, goal], course.passage())?;
                cx.unless_forced(refusal)?;
                Route::new(from, [goal])
            }
        };

        let mover = Stats::of(cx, who);
        let times = (typed.time).map_or_else(|| open_times(mover, way), |time| vec![time]);
        let Some(&most) = times.last().filter(|_| way.objection.is_none()) else {
            return Ok(Self::unhurried(mover, way, route, typed));
        };
        let (course, stretch) = (Course::of(mover, way)?, stretch_from(mover, way, &route));
        let is_a_stretch = |time| stretch.is_some_and(|least| time >= least);
        let covers = |time| Length::whole(way.metres(time, typed.straight || is_a_stretch(time)));
        let arrives = |&time: &Frames| {
            covers(time) >= route.length()
                || matches!(meant, Goal::Beside(_))
                    && is_at_hand(mover, course.cut(&route, covers(time)).end(), goal)
        };
        let time = times.iter().copied().find(arrives).unwrap_or(most);
        let (gone, furthest) = (course.cut(&route, covers(time)), covers(time));
        let needs_the_pace = gone.length() > Length::whole(way.metres(time, false));
        let is_a_stretch = is_a_stretch(time) && (needs_the_pace || stretch == Some(Frames::NONE));
        if !is_toward && route.length() > furthest {
            let hint = match typed.time {
                Some(_) => "Or give more --frames.",
                None => "That takes all the time that they have this turn.",
            };
            let refusal = cx.too_far(who, &route, (furthest, gone.end()), hint);
            cx.unless_forced(refusal.rule("GH-TIME-05"))?;
        }
        Ok(Self {
            route: if is_toward { gone } else { route },
            time,
            is_a_stretch,
            stretch,
        })
    }

    /// What is left of it if a hidden foe stops them: the part that they go, in the fewest Frames that
    /// cover it. No refusal or claim may rest on this.
    pub fn as_made(&self, cx: &Checking, who: CharacterId, way: &Way, typed: Typed) -> Self {
        let Some(gone) = cut_short(cx, who, &self.route) else {
            return self.clone();
        };
        let outruns = |time, straight| gone.length() > Length::whole(way.metres(time, straight));
        let is_a_stretch = |time| {
            let is_long = |least| least == Frames::NONE || time >= least && outruns(time, false);
            self.is_a_stretch && self.stretch.is_some_and(is_long)
        };
        let steps = (way.step.halves()..self.time.halves()).step_by(way.step.halves() as usize);
        let mut times = steps.map(Frames::from_halves);
        let needed = times.find(|&time| !outruns(time, typed.straight || is_a_stretch(time)));
        let time = typed.time.or(needed).unwrap_or(self.time);
        Self {
            is_a_stretch: is_a_stretch(time),
            route: gone,
            time,
            stretch: self.stretch,
        }
    }

    /// One that no turn limits: outside a fight, or for someone who can move only by force.
    fn unhurried(mover: Stats, way: &Way, route: Route, typed: Typed) -> Self {
        let pace = way
            .metres(Frames::ONE, typed.straight)
            .max(1)
            .unsigned_abs();
        let halves = (2 * route.length().hundredths().unsigned_abs()).div_ceil(100 * pace);
        let halves = halves.max(1).next_multiple_of(way.step.halves().into());
        let needed = Frames::from_halves(u32::try_from(halves).unwrap_or(u32::MAX));
        let time = match mover.table.game.fight {
            Some(_) => needed.min(Frames::ROUND),
            None => needed,
        };
        Self {
            route,
            time: typed.time.unwrap_or(time),
            is_a_stretch: false,
            stretch: None,
        }
    }

    /// The whole metres in it, as its length is shown: 3.96 m is 4.
    pub fn metres(&self) -> i64 {
        (self.route.length().hundredths() + 5) / 100
    }
}

/// The times for which a character could move in this turn, shortest first; none outside a fight.
pub fn open_times(mover: Stats, way: &Way) -> Vec<Frames> {
    let most = way.longest.unwrap_or(Frames::ROUND).min(Frames::ROUND);
    let times = (1..=most.halves() / way.step.halves())
        .map(|steps| Frames::from_halves(steps * way.step.halves()));
    let is_timed = mover.table.game.fight.is_some();
    let is_open = |&time: &_| is_timed && turn::can_spend(mover.table, mover.who, Deed::Move, time);
    times.filter(is_open).collect()
}

/// Whether someone at `at` could touch what is at `goal`.
pub fn is_at_hand(mover: Stats, at: Point, goal: Point) -> bool {
    let plan = mover.table.board.plan();
    at.distance(goal) <= ARMS_LENGTH
        && plan.is_some_and(|plan| plan.is_clear(at, goal, Passage::Airborne))
}

/// How long a move along a route must last to be part of a long, straight stretch, if it can be. A turn
/// after the first Round of one ends it.
fn stretch_from(mover: Stats, way: &Way, route: &Route) -> Option<Frames> {
    if way.straight.is_none() || !route.is_straight() {
        return None;
    }
    let last = (mover.character.last_move.as_ref()).filter(|last| {
        let is_recent = mover.table.game.clock <= last.at.saturating_add(1);
        last.way == way.name && last.straight_round > 0 && is_recent
    });
    let carries_on = last
        .and_then(|last| last.from.zip(last.to))
        .is_some_and(|(from, to)| {
            let (from, to) = (points::point(&from), points::point(&to));
            let offset = route.end().offset_from(from, to);
            let onward = offset.ahead - from.flat_distance(to);
            to == route.start() && 10 * offset.aside.hundredths().abs() < onward.hundredths()
        });
    match carries_on {
        true => Some(Frames::NONE),
        false => (rounds_straight(mover, way.name) == 1).then_some(Frames::ACTION),
    }
}

/// The part of a route that [`follow`] would take a character along, if a hidden foe would stop them.
pub fn cut_short(cx: &Checking, who: CharacterId, route: &Route) -> Option<Route> {
    (cx.cut_short(who, route, Passage::Airborne)).filter(|_| touch::is_tangible(cx, who))
}

/// Takes a character along a route, with all that they have hold of. Unless their way keeps them up,
/// they then jump down to whatever is below.
pub fn follow(cx: &mut Checking, who: CharacterId, route: &Route, stays_aloft: bool) {
    if touch::is_tangible(cx, who) {
        cx.travel(who, route, Passage::Airborne);
    } else {
        carrying::put(cx, who, route.end());
    }
    carrying::bring_along(cx, who, route.start());
    if !stays_aloft {
        drops::jump(cx, who);
    }
}
