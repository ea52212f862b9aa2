//! The route that each way of moving takes across a map (GH-R93).
//!
//! Only walls and floors shape it, so it gives away nobody who is hidden.

use longbox_rules::Decided;
use longbox_rules::geometry::{FloorPlan, Length, Meeting, Offset, Passage, Point, Route};

use super::spots::{self, BESIDE};
use crate::model::frames::Frames;
use crate::proto::Stat;
use crate::rules::surroundings::falls;
use crate::rules::touch;
use crate::stats::derive::Stats;
use crate::stats::movement::{Medium, Way};
use crate::stats::sighting;

/// How far a flier or a climber keeps from what they go over.
const CLEARANCE: Length = Length::from_hundredths(25);

/// What a mover can do besides going round.
#[derive(Clone, Copy)]
enum Gait {
    Walking,
    Climbing,
    /// With the length of one leap.
    Leaping(Length),
    Flying,
}

/// One character's means of crossing the map, from where they are.
pub struct Course<'a> {
    plan: &'a FloorPlan,
    pub from: Point,
    gait: Gait,
    goes_through_walls: bool,
    safe_jump: i32,
}

impl<'a> Course<'a> {
    pub fn of(mover: Stats<'a>, way: &Way) -> Decided<Self> {
        let gait = match way.medium {
            Medium::Ground if way.clings => Gait::Climbing,
            Medium::Ground => Gait::Walking,
            Medium::Leap => {
                Gait::Leaping(Length::whole(way.metres(way.step.max(Frames::ONE), false)))
            }
            Medium::Air => Gait::Flying,
        };
        Ok(Self {
            plan: mover.table.map()?.plan(),
            from: mover.table.place_of(mover.who)?,
            gait,
            goes_through_walls: !touch::is_tangible(mover.table, mover.who),
            safe_jump: mover.get(Stat::SafeJump),
        })
    }

    pub fn passage(&self) -> Passage {
        match self.gait {
            Gait::Flying => Passage::Airborne,
            _ => Passage::Walking,
        }
    }

    /// The shortest route to a point, if there is any.
    pub fn to(&self, goal: Point) -> Option<Route> {
        let direct = self.direct(goal);
        let limit = direct.as_ref().map_or(Length::MAX, Route::length);
        self.round(goal, limit).or(direct)
    }

    /// The route that ends beside whatever is at `goal`, or as near below it as they can stay. With no
    /// way there, it ends at the first wall.
    pub fn toward(&self, goal: Point) -> Route {
        let goal = match self.gait {
            Gait::Flying | Gait::Climbing => goal,
            Gait::Walking | Gait::Leaping(_) => self.plan.ground(goal),
        };
        let direct = self.direct(spots::beside(self.plan, goal, self.from));
        let limit = (direct.as_ref()).map_or(Length::MAX, |route| route.length() + BESIDE);
        let round = self.round(goal, limit).map(|route| {
            // Stopping before the last turn would leave them round a corner from it.
            let last_leg = route.legs().next_back();
            let short_by = last_leg.map_or(BESIDE, |(turn, end)| BESIDE.min(turn.distance(end)));
            self.cut(&route, route.length() - short_by)
        });
        round.or(direct).unwrap_or_else(|| {
            let aim = match self.gait {
                Gait::Flying => goal,
                _ => goal.at_height(self.from.height()),
            };
            let stop = self.plan.slide(self.from, aim, self.passage());
            Route::new(self.from, [stop])
        })
    }

    /// The first part of one of its routes, ending where there is room.
    pub fn cut(&self, route: &Route, length: Length) -> Route {
        if length >= route.length() {
            return route.clone();
        }
        if !(self.goes_through_walls && route.is_straight()) {
            return self.plan.cut(route, length, Passage::Airborne);
        }
        let shorter = |gone: &Length| Some(*gone - CLEARANCE);
        let lengths = std::iter::successors(Some(length), shorter);
        let mut ends = (lengths.take_while(|gone| *gone > Length::ZERO))
            .map(|gone| self.from.toward(route.end(), gone));
        Route::new(self.from, ends.find(|&end| self.plan.has_room_at(end)))
    }

    /// Round whatever is in the way. Off the wing, that keeps to one level.
    fn round(&self, goal: Point, limit: Length) -> Option<Route> {
        let is_level = goal.height() == self.from.height()
            && [self.from, goal].iter().all(|&at| self.is_grounded(at));
        (is_level || matches!(self.gait, Gait::Flying))
            .then(|| self.plan.route(self.from, goal, self.passage(), limit))?
    }

    /// Through, over or down whatever is on the straight line.
    fn direct(&self, goal: Point) -> Option<Route> {
        let can_stay = matches!(self.gait, Gait::Flying | Gait::Climbing) || self.is_grounded(goal);
        if !can_stay || !self.plan.has_room_at(goal) {
            return None;
        }
        let keeps_level = goal.height() == self.from.height();
        if self.goes_through_walls && (keeps_level || matches!(self.gait, Gait::Flying)) {
            return Some(Route::new(self.from, [goal]));
        }
        match self.gait {
            Gait::Walking => self.step_down(goal),
            Gait::Climbing => self.climb(goal),
            Gait::Leaping(most) => (arc(self.plan, self.from, goal))
                .filter(|leap| leap.length() <= most)
                .or_else(|| self.step_down(goal)),
            Gait::Flying => (self.fly_over(goal)).or_else(|| arc(self.plan, self.from, goal)),
        }
    }

    /// Off one ledge, if the jump would do no harm. The route ends in the air above the goal.
    fn step_down(&self, goal: Point) -> Option<Route> {
        let (drop, above) = (
            self.from.height() - goal.height(),
            goal.at_height(self.from.height()),
        );
        let is_safe =
            drop > Length::ZERO && falls::dice(sighting::metres(drop), self.safe_jump) == 0;
        let edges = self.plan.meetings(self.from, above, Passage::Walking);
        checked(self.plan, self.from, [above]).filter(|_| is_safe && edges.len() <= 1)
    }

    fn fly_over(&self, goal: Point) -> Option<Route> {
        let met = in_the_way(self.plan, self.from, goal);
        let height = highest(&met)? + CLEARANCE;
        let crest = [met.first()?, met.last()?].map(|meeting| meeting.at.at_height(height));
        checked(self.plan, self.from, [crest[0], crest[1], goal])
    }

    /// Up the near face of each thing, and down its far one.
    fn climb(&self, goal: Point) -> Option<Route> {
        let [from, to] = [self.from, goal].map(|end| end.at_height(-Length::MAX));
        let mut points = Vec::new();
        for Meeting { at, barrier, .. } in self.plan.meetings(from, to, Passage::Walking) {
            let along = (barrier.ends.into_iter()).max_by_key(|end| end.flat_distance(at))?;
            let near_side = match from.offset_from(at, along).aside > Length::ZERO {
                true => CLEARANCE,
                false => -CLEARANCE,
            };
            let ahead = Length::ZERO;
            let feet =
                [near_side, -near_side].map(|aside| at.offset(along, Offset { ahead, aside }));
            let ([near, far], top) = (feet.map(|foot| self.plan.ground(foot)), barrier.top?);
            points.extend([near, near.at_height(top), far.at_height(top), far]);
        }
        checked(self.plan, self.from, points.into_iter().chain([goal]))
    }

    fn is_grounded(&self, point: Point) -> bool {
        self.plan.ground(point) == point
    }
}

/// A leap over all that is on the straight line: up, across and down. So each metre of height costs
/// two, as the book has it (GH-POW-leaping).
pub fn arc(plan: &FloorPlan, from: Point, to: Point) -> Option<Route> {
    let top = highest(&in_the_way(plan, from, to))?;
    let top = top.max(from.height()).max(to.height());
    checked(plan, from, [from.at_height(top), to.at_height(top), to])
}

/// What stands between two points, and is higher than the lower of them.
fn in_the_way(plan: &FloorPlan, from: Point, to: Point) -> Vec<Meeting> {
    let low = from.height().min(to.height());
    plan.meetings(from.at_height(low), to.at_height(low), Passage::Airborne)
}

/// The height that clears them all, unless one has no top.
fn highest(met: &[Meeting]) -> Option<Length> {
    let mut tops = met.iter().map(|meeting| meeting.barrier.top);
    tops.try_fold(-Length::MAX, |most, top| Some(most.max(top?)))
}

/// The route through these points, if a body could follow it.
fn checked(
    plan: &FloorPlan,
    from: Point,
    onward: impl IntoIterator<Item = Point>,
) -> Option<Route> {
    let mut points = Vec::from_iter([from].into_iter().chain(onward));
    points.dedup();
    let route = Route::new(from, points.split_off(1));
    let is_open = |(from, to)| plan.has_room_at(to) && plan.is_clear(from, to, Passage::Airborne);
    let can_follow = route.legs().all(is_open);
    can_follow.then_some(route)
}
