//! A map's fixed parts, and what they do to a straight line.

use crate::grid::Grid;
use crate::{Barrier, Length, MARGIN, Passage, Point};

/// How many rings of places are tried for someone who is in a barrier.
const RINGS: i64 = 25;

/// A rectangle whose ground is higher or lower than the rest: a roof, a stack of crates, a pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    /// The caller's number for it, which its edges have too.
    pub id: u32,
    /// Two opposite corners, whose heights mean nothing.
    pub corners: [Point; 2],
    /// The height of its ground.
    pub height: Length,
}

impl Floor {
    fn covers(&self, point: Point) -> bool {
        let [a, b] = self.corners;
        (a.x.min(b.x)..=a.x.max(b.x)).contains(&point.x)
            && (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y)
    }

    /// `around` is the height of the ground that it is set in.
    fn ledges(&self, around: Length) -> [Barrier; 4] {
        let [a, c] = self.corners;
        let (b, d) = (Point::of(c.x, a.y, 0), Point::of(a.x, c.y, 0));
        [(a, b), (b, c), (c, d), (d, a)].map(|(from, to)| Barrier {
            top: Some(self.height.max(around)),
            is_ledge: true,
            ..Barrier::wall(self.id, from, to)
        })
    }
}

/// Where a straight line runs into a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// The point on the line.
    pub at: Point,
    /// How far that is from the line's start.
    pub after: Length,
    /// What is there.
    pub barrier: Barrier,
    pub(crate) place: usize,
}

/// The edges, barriers and floors of a map.
#[derive(Clone, Debug)]
pub struct FloorPlan {
    size: Point,
    barriers: Vec<Barrier>,
    floors: Vec<Floor>,
    pub(crate) grid: Grid,
}

impl FloorPlan {
    /// `size` is the bottom right corner. Where floors overlap, the later one counts.
    pub fn new(size: Point, mut barriers: Vec<Barrier>, floors: Vec<Floor>) -> Self {
        for (place, floor) in floors.iter().enumerate() {
            let [a, b] = floor.corners;
            let around = ground_among(&floors[..place], a.part_way(b, 1, 2));
            barriers.extend(floor.ledges(around));
        }
        Self {
            size,
            grid: Grid::new(size, &barriers),
            barriers,
            floors,
        }
    }

    /// The bottom right corner.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Whether a point is within the edges, at any height.
    pub fn contains(&self, point: Point) -> bool {
        (0..=self.size.x).contains(&point.x) && (0..=self.size.y).contains(&point.y)
    }

    /// The point on the ground that is straight above or below this one.
    pub fn ground(&self, point: Point) -> Point {
        point.at_height(ground_among(&self.floors, point))
    }

    /// The barrier that someone at this point would be in.
    pub fn barrier_at(&self, point: Point) -> Option<&Barrier> {
        let near = self.grid.near(point, point);
        near.map(|place| &self.barriers[place])
            .find(|barrier| barrier.holds(point))
    }

    /// Whether someone could be there: on the map, not under the ground, and in no barrier.
    pub fn has_room_at(&self, point: Point) -> bool {
        self.contains(point) && point.z >= self.ground(point).z && self.barrier_at(point).is_none()
    }

    /// The point itself if there is room there, or else a place close by that has, no lower than it.
    pub fn room_near(&self, point: Point) -> Option<Point> {
        const WAYS: [(i64, i64); 8] = [
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
            (1, 1),
            (-1, 1),
            (1, -1),
            (-1, -1),
        ];
        let steps = (0..=RINGS).map(|ring| 2 * ring * MARGIN.hundredths());
        let around = steps.flat_map(|step| {
            WAYS.map(|(x, y)| Point::of(point.x + x * step, point.y + y * step, point.z))
        });
        let mut raised = around.map(|it| it.at_height(it.height().max(self.ground(it).height())));
        raised.find(|&it| self.has_room_at(it))
    }

    /// Everything that a straight line runs into, nearest first.
    pub fn meetings(&self, from: Point, to: Point, passage: Passage) -> Vec<Meeting> {
        let mut all = Vec::new();
        self.met(from, to, passage).for_each(|(place, at)| {
            all.push(Meeting {
                at,
                after: from.distance(at),
                barrier: self.barriers[place],
                place,
            })
        });
        all.sort_by_key(|meeting| meeting.after);
        all
    }

    /// Whether a straight line runs into nothing.
    pub fn is_clear(&self, from: Point, to: Point, passage: Passage) -> bool {
        self.met(from, to, passage).next().is_none()
    }

    /// How far a body gets along a straight line, before a barrier or the map's edge stops it.
    pub fn slide(&self, from: Point, to: Point, passage: Passage) -> Point {
        let gets_to = |point| self.contains(point) && self.is_clear(from, point, passage);
        let whole = from.distance(to).hundredths();
        let (mut reached, mut beyond) = (0, whole);
        if gets_to(to) {
            reached = whole;
        }
        while beyond - reached > 1 {
            let middle = reached.midpoint(beyond);
            match gets_to(from.part_way(to, middle, whole)) {
                true => reached = middle,
                false => beyond = middle,
            }
        }
        // It may have come to rest on a brink, or just over a low wall.
        let back = (0..=reached)
            .rev()
            .step_by(MARGIN.hundredths().unsigned_abs() as usize);
        let places = back.map(|part| from.part_way(to, part, whole.max(1)));
        let mut places = places.take(RINGS.unsigned_abs() as usize);
        let rest = places.find(|&point| self.has_room_at(point) && gets_to(point));
        rest.unwrap_or(from)
    }

    fn met(
        &self,
        from: Point,
        to: Point,
        passage: Passage,
    ) -> impl Iterator<Item = (usize, Point)> {
        let near = self.grid.near(from, to);
        near.filter_map(move |place| Some((place, self.barriers[place].meets(from, to, passage)?)))
    }
}

fn ground_among(floors: &[Floor], point: Point) -> Length {
    let floor = floors.iter().rfind(|floor| floor.covers(point));
    floor.map_or(Length::ZERO, |floor| floor.height)
}
