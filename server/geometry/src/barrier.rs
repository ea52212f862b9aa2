//! One straight thing that stands in the way.

use crate::{Length, Offset, Point};

/// Nobody comes nearer than this to a barrier, so a crack between two drawn walls lets nobody through.
pub const MARGIN: Length = Length::from_hundredths(10);

/// How wide a route swings round the end of a barrier.
const BERTH: Length = Length::from_hundredths(25);

/// What is trying to get past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Someone on their feet, who keeps to one level.
    Walking,
    /// A body that flies, leaps or is thrown, and clears whatever it is above.
    Airborne,
    /// A look or a shot.
    Sight,
}

/// A wall, a shut door or the like, with no thickness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrier {
    /// The caller's number for it.
    pub id: u32,
    /// Its ends, whose heights mean nothing.
    pub ends: [Point; 2],
    /// The height of its top; `None` if nothing can go over it.
    pub top: Option<Length>,
    /// False for smoke or a curtain.
    pub stops_bodies: bool,
    /// False for glass or railings.
    pub stops_sight: bool,
    /// It is the edge of a [`Floor`](crate::Floor), which nobody walks over from either side.
    pub is_ledge: bool,
}

impl Barrier {
    /// One that stops everything.
    pub fn wall(id: u32, from: Point, to: Point) -> Self {
        Self {
            id,
            ends: [from, to],
            top: None,
            stops_bodies: true,
            stops_sight: true,
            is_ledge: false,
        }
    }

    /// Whether someone at this point would be in it, or on its brink.
    pub fn holds(&self, point: Point) -> bool {
        let is_above = self.top.is_some_and(|top| point.height() > top);
        self.stops_bodies && !is_above && self.is_near(point)
    }

    /// Whether it stops something that goes straight.
    pub fn stops(&self, from: Point, to: Point, passage: Passage) -> bool {
        self.meets(from, to, passage).is_some()
    }

    /// Where something going straight is stopped by it, if it is.
    pub fn meets(&self, from: Point, to: Point, passage: Passage) -> Option<Point> {
        let met = match passage {
            Passage::Sight if self.stops_sight => self.crossed(from, to),
            Passage::Walking | Passage::Airborne if self.stops_bodies => {
                (self.crossed(from, to)).or_else(|| self.brushed(from, to))
            }
            _ => None,
        }?;
        let goes_over = self.top.is_some_and(|top| met.height() >= top)
            && !(self.is_ledge && passage == Passage::Walking);
        (!goes_over).then_some(met)
    }

    /// The places from which to turn round its ends.
    pub(crate) fn turning_points(&self) -> [Point; 4] {
        let [a, b] = self.ends;
        let turns = [(a, b, BERTH), (a, b, -BERTH), (b, a, BERTH), (b, a, -BERTH)];
        turns.map(|(end, other, aside)| {
            end.offset(
                other,
                Offset {
                    ahead: -BERTH,
                    aside,
                },
            )
        })
    }

    /// Its ends count, or sight would leak through the joint of two walls.
    fn crossed(&self, from: Point, to: Point) -> Option<Point> {
        let [a, b] = self.ends;
        let (before, after) = (a.cross(b, from), a.cross(b, to));
        let changes_side = before.signum() * after.signum() < 0;
        let is_between_the_ends = from.cross(to, a).signum() * from.cross(to, b).signum() <= 0;
        (changes_side && is_between_the_ends).then(|| from.part_way(to, before, before - after))
    }

    /// Whoever starts within the margin may leave it.
    fn brushed(&self, from: Point, to: Point) -> Option<Point> {
        let by_an_end = self.ends.into_iter().filter_map(|end| {
            let nearest = end.nearest_on(from, to);
            (nearest.flat_distance(end) < MARGIN).then_some(nearest)
        });
        let brushes = by_an_end.chain(self.is_near(to).then_some(to));
        let first = brushes.min_by_key(|point| from.distance(*point));
        first.filter(|_| !self.is_near(from))
    }

    fn is_near(&self, point: Point) -> bool {
        let [a, b] = self.ends;
        point.nearest_on(a, b).flat_distance(point) < MARGIN
    }
}
