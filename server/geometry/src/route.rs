//! A way from one place to another.

use crate::{Barrier, FloorPlan, Length, Passage, Point};

/// The most barriers on one line that a way round is sought for.
const MAX_SUSPECTS: usize = 8;

/// Straight legs, end to end. It has at least its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    start: Point,
    onward: Vec<Point>,
}

impl Route {
    /// From `start`, through each of the other points in turn.
    pub fn new(start: Point, onward: impl IntoIterator<Item = Point>) -> Self {
        let onward = onward.into_iter().collect();
        Self { start, onward }
    }

    /// Where it begins.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where it ends.
    pub fn end(&self) -> Point {
        self.onward.last().copied().unwrap_or(self.start)
    }

    /// Each point after the start.
    pub fn onward(&self) -> &[Point] {
        &self.onward
    }

    /// Whether it never turns.
    pub fn is_straight(&self) -> bool {
        self.onward.len() <= 1
    }

    /// The start and the end of each leg.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = (Point, Point)> {
        let before = |leg: usize| leg.checked_sub(1).map_or(self.start, |it| self.onward[it]);
        (0..self.onward.len()).map(move |leg| (before(leg), self.onward[leg]))
    }

    /// The sum of its legs.
    pub fn length(&self) -> Length {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }

    /// How far along it first comes within `radius` of a point, if it does.
    pub fn first_within(&self, radius: Length, of: Point) -> Option<Length> {
        let mut gone = Length::ZERO;
        for (from, to) in self.legs() {
            let nearest = of.nearest_on(from, to);
            let (radius, aside) = (radius.hundredths(), nearest.distance(of).hundredths());
            if aside <= radius {
                // From the nearest point of the whole line, which may be past the leg's end.
                let ahead = of.offset_from(from, to).ahead.max(from.distance(nearest));
                let aside = from.toward(to, ahead).distance(of).hundredths().min(radius);
                let early = (radius.saturating_mul(radius) - aside * aside).isqrt();
                let along = ahead - Length::from_hundredths(early);
                return Some(gone + along.clamp(Length::ZERO, from.distance(to)));
            }
            gone = gone + from.distance(to);
        }
        None
    }
}

impl FloorPlan {
    /// The first barrier on a straight line to whose far side there is no route.
    pub fn impasse(&self, from: Point, to: Point, passage: Passage) -> Option<Barrier> {
        let met = self.meetings(from, to, passage);
        let nexts = met.iter().skip(1).map(|next| Some(next.at)).chain([None]);
        let mut suspects = met.iter().zip(nexts).enumerate();
        let found = suspects.find(|&(place, (meeting, next))| {
            let beyond = next.map_or(to, |next| meeting.at.part_way(next, 1, 2));
            place == MAX_SUSPECTS || self.route(from, beyond, passage, Length::MAX).is_none()
        });
        found.map(|(_, (meeting, _))| meeting.barrier)
    }

    /// Whether a route passes above anything that would stop it lower down.
    pub fn goes_over_something(&self, route: &Route) -> bool {
        route.legs().any(|(from, to)| {
            let [from, to] = [from, to].map(|end| end.at_height(-Length::MAX));
            !self.is_clear(from, to, Passage::Airborne)
        })
    }

    /// The first part of a route, of no more than this length, and ending where there is room.
    pub fn cut(&self, route: &Route, length: Length, passage: Passage) -> Route {
        let (mut onward, mut left) = (Vec::new(), length);
        for (from, to) in route.legs() {
            let leg = from.distance(to);
            if leg <= left {
                onward.push(to);
                left = left - leg;
                continue;
            }
            // Rounding can put a point a little further than was asked.
            let tries = (0..3).map(|less| left - Length::from_hundredths(less));
            let ends = tries.take_while(|&it| it > Length::ZERO);
            let mut ends = ends.map(|it| self.slide(from, from.toward(to, it), passage));
            onward.extend(ends.find(|&end| end != from && from.distance(end) <= left));
            break;
        }
        Route::new(route.start, onward)
    }
}
