//! From an editor's canvas, in grid squares, to points on the map.

use longbox_proto::map::v1::Point;
use longbox_rules::geometry::Length;
use serde::Deserialize;

/// Further than any canvas reaches, in squares. Within it, no sum below overflows or loses a hundredth.
const FURTHEST: f64 = 1e6;

/// A place on the canvas.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Spot([f64; 2]);

#[derive(Deserialize)]
#[serde(expecting = "a point")]
struct Unchecked {
    x: f64,
    y: f64,
}

impl TryFrom<Unchecked> for Spot {
    type Error = &'static str;

    fn try_from(Unchecked { x, y }: Unchecked) -> Result<Self, Self::Error> {
        match x.abs().max(y.abs()) <= FURTHEST {
            true => Ok(Self([x, y])),
            false => Err("a point is over a million squares away"),
        }
    }
}

/// The part of the canvas that was exported. A cropped file still has the walls outside it.
#[derive(Debug, Deserialize)]
#[serde(expecting = "an origin and a size")]
pub struct Frame {
    #[serde(default)]
    map_origin: Spot,
    map_size: Spot,
}

impl Frame {
    /// The map's width and depth. The server refuses a size that no map can have.
    pub fn size(&self, square: Length) -> [u32; 2] {
        (self.map_size.0).map(|squares| hundredths(squares, square) as u32)
    }

    /// The ends of as much of a line as is on the map, unless that has no length.
    pub fn segment(&self, ends: [Spot; 2], square: Length) -> Option<[Point; 2]> {
        let (Spot(origin), Spot(size)) = (self.map_origin, self.map_size);
        let [start, end] = ends.map(|Spot([x, y])| [x - origin[0], y - origin[1]]);
        let run = [end[0] - start[0], end[1] - start[1]];

        // Liang and Barsky's clipping: the shares of the run at which it enters the map and leaves.
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [low, high] = [start[axis].min(end[axis]), start[axis].max(end[axis])];
            if high < 0.0 || low > size[axis] {
                return None;
            }
            if run[axis] != 0.0 {
                let [near, far] = [0.0, size[axis]].map(|edge| (edge - start[axis]) / run[axis]);
                (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
            }
        }
        let [from, to] = [enters, leaves].map(|share| {
            let [x, y] = [0, 1].map(|axis| {
                // Counted from the nearer end, so that lines which share a corner still meet there.
                let along = match share < 0.5 {
                    true => start[axis] + run[axis] * share,
                    false => end[axis] - run[axis] * (1.0 - share),
                };
                hundredths(along.min(size[axis]).max(0.0), square) as i32
            });
            Point { x, y, height: None }
        });
        (enters < leaves && from != to).then_some([from, to])
    }
}

fn hundredths(squares: f64, square: Length) -> f64 {
    (squares * square.hundredths() as f64).round()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a map of 10 by 5 squares of 2 units, cut from the canvas at 3,1.
    fn segment([a, b, c, d]: [f64; 4]) -> Option<[i32; 4]> {
        let frame = Frame {
            map_origin: Spot([3.0, 1.0]),
            map_size: Spot([10.0, 5.0]),
        };
        let [from, to] = frame.segment([Spot([a, b]), Spot([c, d])], Length::whole(2))?;
        Some([from.x, from.y, to.x, to.y])
    }

    #[test]
    fn a_line_is_measured_from_the_origin_and_cut_at_the_edges() {
        for (line, expected) in [
            ([4.0, 2.0, 5.5, 2.126], [200, 200, 500, 225]),
            ([0.0, 2.0, 20.0, 2.0], [0, 200, 2000, 200]),
            ([14.0, 4.0, 10.0, 0.0], [2000, 400, 1600, 0]),
            ([13.0, 0.0, 13.0, 9.0], [2000, 0, 2000, 1000]),
        ] {
            assert_eq!(segment(line), Some(expected), "{line:?}");
        }
    }

    #[test]
    fn a_line_with_no_length_on_the_map_is_dropped() {
        for line in [
            [4.0, 2.0, 4.0, 2.0],
            [4.0, 2.0, 4.001, 2.0],
            [0.0, 0.5, 20.0, 0.5],
            // One touches a corner, and one passes it by.
            [2.0, 2.0, 4.0, 0.0],
            [1.0, 2.0, 4.0, 0.0],
        ] {
            assert_eq!(segment(line), None, "{line:?}");
        }
    }
}
