//! An index of barriers by where they are, so that a question costs only what is near it.

use std::ops::RangeInclusive;

use crate::{Barrier, MARGIN, Point};

/// The most cells along a side.
const SIDE: i64 = 64;
const SMALLEST_CELL: i64 = 100;

/// Square cells, each listing the barriers that come within the margin of it. Those at the edges reach
/// outward without end.
#[derive(Clone, Debug)]
pub struct Grid {
    cell: i64,
    columns: i64,
    rows: i64,
    barriers: Vec<Vec<usize>>,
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
        };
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
    pub fn near(&self, from: Point, to: Point) -> Vec<usize> {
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
