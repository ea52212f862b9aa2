//! An index of barriers by where they are, so that a question costs only what is near it.

use std::ops::RangeInclusive;

use crate::{Barrier, MARGIN, Point};

/// The most cells along a side.
const SIDE: i64 = 64;
const SMALLEST_CELL: i64 = 100;

/// With no more barriers than this, a look at each one's bounds is quicker than a walk through the cells.
const FEW: usize = 64;

/// An upright rectangle, seen from above.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    left: i64,
    right: i64,
    top: i64,
    bottom: i64,
}

impl Bounds {
    fn around(a: Point, b: Point, margin: i64) -> Self {
        Self {
            left: a.x.min(b.x) - margin,
            right: a.x.max(b.x) + margin,
            top: a.y.min(b.y) - margin,
            bottom: a.y.max(b.y) + margin,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }
}

/// Square cells, each listing the barriers that come within the margin of it. Those at the edges reach
/// outward without end.
#[derive(Clone, Debug)]
pub struct Grid {
    cell: i64,
    columns: i64,
    rows: i64,
    barriers: Vec<Vec<usize>>,
    /// Each barrier's, with the margin.
    bounds: Vec<Bounds>,
}

impl Grid {
    pub fn new(size: Point, barriers: &[Barrier]) -> Self {
        let cell = (size.x.max(size.y) / SIDE + 1).max(SMALLEST_CELL);
        let [columns, rows] = [size.x, size.y].map(|side| side.max(0) / cell + 1);
        let mut grid = Self {
            cell,
            columns,
            rows,
            barriers: Vec::new(),
            bounds: barriers
                .iter()
                .map(|it| Bounds::around(it.ends[0], it.ends[1], MARGIN.hundredths()))
                .collect(),
        };
        if barriers.len() <= FEW {
            return grid;
        }
        let mut listed = vec![Vec::new(); usize::try_from(columns * rows).unwrap_or_default()];
        for (place, barrier) in barriers.iter().enumerate() {
            let [from, to] = barrier.ends;
            for cell in grid.cells_along(from, to, MARGIN.hundredths()) {
                listed[cell].push(place);
            }
        }
        grid.barriers = listed;
        grid
    }

    /// The places of all the barriers that a line may meet, and of some that it does not, in order.
    pub fn near(&self, from: Point, to: Point) -> impl Iterator<Item = usize> {
        let (all, listed) = match self.bounds.len() {
            few @ ..=FEW => (&self.bounds[..few], Vec::new()),
            _ => (&[][..], self.listed_along(from, to)),
        };
        let line = Bounds::around(from, to, 0);
        let near = (all.iter().enumerate()).filter(move |(_, bounds)| bounds.overlaps(&line));
        near.map(|(place, _)| place).chain(listed)
    }

    /// Whether it can tell at a glance that no barrier comes within `margin` of a line.
    pub fn is_plainly_empty(&self, from: Point, to: Point, margin: i64) -> bool {
        let around = Bounds::around(from, to, margin);
        self.bounds.len() <= FEW && !self.bounds.iter().any(|it| it.overlaps(&around))
    }

    fn listed_along(&self, from: Point, to: Point) -> Vec<usize> {
        let cells = self.cells_along(from, to, 0);
        let mut near = Vec::from_iter(cells.flat_map(|cell| &self.barriers[cell]).copied());
        near.sort_unstable();
        near.dedup();
        near
    }

    fn cells_along(&self, a: Point, b: Point, margin: i64) -> impl Iterator<Item = usize> {
        let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
        // For rounding.
        let margin = margin + 2;
        let columns = self.span(left.x - margin, right.x + margin, self.columns);
        let (first, last) = (*columns.start(), *columns.end());
        columns.flat_map(move |column| {
            let y_at = |x: i64, end: Point, is_the_end: bool| match right.x - left.x {
                width if width > 0 && !is_the_end => {
                    left.part_way(right, (x - left.x).clamp(0, width), width).y
                }
                _ => end.y,
            };
            let enters = y_at(column * self.cell - margin, left, column == first);
            let leaves = y_at((column + 1) * self.cell + margin, right, column == last);
            let (top, bottom) = (enters.min(leaves) - margin, enters.max(leaves) + margin);
            let rows = self.span(top, bottom, self.rows);
            rows.filter_map(move |row| usize::try_from(row * self.columns + column).ok())
        })
    }

    fn span(&self, from: i64, to: i64, cells: i64) -> RangeInclusive<i64> {
        let [from, to] = [from, to].map(|it| it.div_euclid(self.cell).clamp(0, cells - 1));
        from..=to
    }
}
