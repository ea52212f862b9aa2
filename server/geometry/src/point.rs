//! A place, and straight lines between places.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Length;

/// No coordinate is further from 0, so the product of two differences fits an `i64`.
const LIMIT: i64 = 10_000_000;

/// A place: across and down from the map's top left corner, and up from its ground.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Point {
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) z: i64,
}

/// Where a point lies from a line, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    /// Along the line from its start; negative behind that.
    pub ahead: Length,
    /// To the right of someone going along it; negative to their left.
    pub aside: Length,
}

impl Point {
    /// A point. Any coordinate beyond 100,000 units is taken as that.
    pub fn new(x: Length, y: Length, height: Length) -> Self {
        Self::of(x.hundredths(), y.hundredths(), height.hundredths())
    }

    /// A point at height 0, in whole units.
    pub fn whole(x: i64, y: i64) -> Self {
        Self::new(Length::whole(x), Length::whole(y), Length::ZERO)
    }

    pub(crate) fn of(x: i64, y: i64, z: i64) -> Self {
        let [x, y, z] = [x, y, z].map(|it| it.clamp(-LIMIT, LIMIT));
        Self { x, y, z }
    }

    /// From the left edge.
    pub fn x(self) -> Length {
        Length::from_hundredths(self.x)
    }

    /// From the top edge.
    pub fn y(self) -> Length {
        Length::from_hundredths(self.y)
    }

    /// Above the map's ground.
    pub fn height(self) -> Length {
        Length::from_hundredths(self.z)
    }

    /// The point straight above or below, at this height.
    #[must_use]
    pub fn at_height(self, height: Length) -> Self {
        Self::of(self.x, self.y, height.hundredths())
    }

    /// The straight line, height included.
    pub fn distance(self, other: Self) -> Length {
        let (across, down, up) = (other.x - self.x, other.y - self.y, other.z - self.z);
        Length::from_hundredths((across * across + down * down + up * up).isqrt())
    }

    /// The straight line, seen from above.
    pub fn flat_distance(self, other: Self) -> Length {
        self.distance(other.at_height(self.height()))
    }

    /// The point this far along the line to `other`, which may be past it, or negative to go the other
    /// way. If the two are the same, the line runs to the right of the map.
    #[must_use]
    pub fn toward(self, other: Self, length: Length) -> Self {
        match self.distance(other).hundredths() {
            0 => Self::of(self.x + length.hundredths(), self.y, self.z),
            whole => self.part_way(other, length.hundredths(), whole),
        }
    }

    /// The point this far directly away from `other`, at the same height.
    #[must_use]
    pub fn away_from(self, other: Self, length: Length) -> Self {
        self.toward(other.at_height(self.height()), -length)
    }

    /// Where this lies from the line that starts at `start` and runs through `through`.
    pub fn offset_from(self, start: Self, through: Self) -> Offset {
        let (through, length) = start.heading(through);
        Offset {
            ahead: Length::from_hundredths(start.dot(through, self) / length),
            aside: Length::from_hundredths(start.cross(through, self) / length),
        }
    }

    /// The point at an offset from the line that starts here and runs through `through`, at this height.
    #[must_use]
    pub fn offset(self, through: Self, offset: Offset) -> Self {
        let (through, length) = self.heading(through);
        let (across, down) = (through.x - self.x, through.y - self.y);
        let (ahead, aside) = (offset.ahead.hundredths(), offset.aside.hundredths());
        Self::of(
            self.x + scaled(across, ahead, length) - scaled(down, aside, length),
            self.y + scaled(down, ahead, length) + scaled(across, aside, length),
            self.z,
        )
    }

    /// The point of the stretch from `from` to `to` that is nearest to this, seen from above.
    #[must_use]
    pub fn nearest_on(self, from: Self, to: Self) -> Self {
        match from.dot(to, to) {
            0 => from,
            whole => from.part_way(to, from.dot(to, self).clamp(0, whole), whole),
        }
    }

    /// A point that gives a direction from here, and how far off it is.
    fn heading(self, through: Self) -> (Self, i64) {
        match self.flat_distance(through).hundredths() {
            0 => (
                Self {
                    x: self.x + 1,
                    ..self
                },
                1,
            ),
            length => (through, length),
        }
    }

    /// The point `part / whole` of the way to `other`. `whole` is not 0.
    pub(crate) fn part_way(self, other: Self, part: i64, whole: i64) -> Self {
        let along = |from: i64, to: i64| from + scaled(to - from, part, whole);
        Self::of(
            along(self.x, other.x),
            along(self.y, other.y),
            along(self.z, other.z),
        )
    }

    /// Positive if `b` is to the right of the line from here through `a`, and 0 if it is on it.
    pub(crate) fn cross(self, a: Self, b: Self) -> i64 {
        (a.x - self.x) * (b.y - self.y) - (a.y - self.y) * (b.x - self.x)
    }

    fn dot(self, a: Self, b: Self) -> i64 {
        (a.x - self.x) * (b.x - self.x) + (a.y - self.y) * (b.y - self.y)
    }
}

/// `value × part / whole`, to the nearest, and no further from 0 than any two points are apart.
fn scaled(value: i64, part: i64, whole: i64) -> i64 {
    // Dividing 128 bits is slow, and only a vast map needs it.
    const ROOMY: u64 = 1 << 60;
    let product = value.checked_mul(part);
    match product.filter(|it| it.unsigned_abs().max(whole.unsigned_abs()) < ROOMY) {
        Some(product) => {
            let rounded = (2 * product + product.signum() * whole.abs()) / (2 * whole);
            rounded.clamp(-4 * LIMIT, 4 * LIMIT)
        }
        None => scaled_widely(value, part, whole),
    }
}

#[cold]
fn scaled_widely(value: i64, part: i64, whole: i64) -> i64 {
    let (product, whole) = (i128::from(value) * i128::from(part), i128::from(whole));
    let rounded = (2 * product + product.signum() * whole.abs()) / (2 * whole);
    let most = i128::from(4 * LIMIT);
    i64::try_from(rounded.clamp(-most, most)).unwrap_or_default()
}

impl fmt::Display for Point {
    /// As it is typed: `12,6`, or `12,6,3` off the ground.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x().exact(), self.y().exact())?;
        match self.z {
            0 => Ok(()),
            _ => write!(f, ",{}", self.height().exact()),
        }
    }
}
