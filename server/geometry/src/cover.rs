//! How much of someone can be seen.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{FloorPlan, Length, Offset, Passage, Point};

/// The size of someone who stands at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// From shoulder to shoulder.
    pub width: Length,
    /// From head to foot.
    pub height: Length,
}

impl Body {
    /// The point at so many tenths of its height, when it stands at `feet`.
    fn part(self, feet: Point, tenths: i64) -> Point {
        let up = Length::from_hundredths(self.height.hundredths() / 10 * tenths);
        feet.at_height(feet.height() + up)
    }

    /// Where it looks from, when it stands at `feet`.
    pub fn eyes(self, feet: Point) -> Point {
        self.part(feet, 9)
    }
}

/// How much of a body is behind something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cover {
    /// From 0, for none of it, to 10.
    pub tenths: u8,
    /// The id of the barrier that hides the most of it; of equals, the nearest to the looker.
    pub behind: Option<u32>,
}

impl Cover {
    /// Whether none of the body can be seen.
    pub fn is_total(self) -> bool {
        self.tenths == 10
    }
}

/// A count of how many of a body's marks each thing hides.
#[derive(Clone, Debug)]
pub struct Blame<T>(BTreeMap<T, (u8, Length)>);

impl<T> Default for Blame<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy + Ord> Blame<T> {
    /// Counts one mark, given all that hides it and how far each is from the looker. Returns whether
    /// anything does.
    pub fn count(&mut self, hiding: impl IntoIterator<Item = (T, Length)>) -> bool {
        let mut hiding = Vec::from_iter(hiding);
        // A line may cross two edges of one floor.
        hiding.sort_unstable();
        hiding.dedup_by_key(|(thing, _)| *thing);
        for &(thing, after) in &hiding {
            let (marks, nearest) = self.0.entry(thing).or_insert((0, after));
            (*marks, *nearest) = (marks.saturating_add(1), after.min(*nearest));
        }
        !hiding.is_empty()
    }

    /// What hides the most, and the nearest of equals.
    pub fn worst(&self) -> Option<T> {
        let worst = (self.0.iter()).min_by_key(|&(_, &(marks, nearest))| (Reverse(marks), nearest));
        worst.map(|(&thing, _)| thing)
    }
}

impl FloorPlan {
    /// The ten points of a body that `eyes` look for: five heights, down its left half and its right.
    pub fn marks(&self, eyes: Point, feet: Point, body: Body) -> impl Iterator<Item = Point> {
        let quarter = Length::from_hundredths(body.width.hundredths() / 4);
        [quarter, -quarter].into_iter().flat_map(move |aside| {
            let ahead = Length::ZERO;
            let half = feet.offset(eyes, Offset { ahead, aside });
            // Someone with their back to a wall has no shoulder on its other side.
            let is_theirs = self.is_clear(feet, half, Passage::Sight);
            let half = if is_theirs { half } else { feet };
            [1, 3, 5, 7, 9].map(|tenths| body.part(half, tenths))
        })
    }

    /// Whether it takes only a glance to tell that all of a body's [`marks`](Self::marks) can be seen.
    /// If not, they still may be.
    pub fn is_in_the_open(&self, eyes: Point, feet: Point, body: Body) -> bool {
        // The marks are a quarter of its width to either side, give or take some rounding.
        let margin = body.width.hundredths().abs() / 2 + 2;
        self.grid.is_plainly_empty(eyes, feet, margin)
    }

    /// Whether a body's [`cover`](Self::cover) is total.
    pub fn hides(&self, eyes: Point, feet: Point, body: Body) -> bool {
        !self.is_in_the_open(eyes, feet, body)
            && (self.marks(eyes, feet, body)).all(|mark| !self.is_clear(eyes, mark, Passage::Sight))
    }

    /// How many of a body's [`marks`](Self::marks) cannot be seen from `eyes`.
    pub fn cover(&self, eyes: Point, feet: Point, body: Body) -> Cover {
        if self.is_in_the_open(eyes, feet, body) {
            return Cover::default();
        }
        let (mut tenths, mut blame) = (0, Blame::default());
        for mark in self.marks(eyes, feet, body) {
            let met = self.meetings(eyes, mark, Passage::Sight);
            tenths += u8::from(blame.count(met.iter().map(|it| (it.barrier.id, it.after))));
        }
        let behind = blame.worst();
        Cover { tenths, behind }
    }
}
