//! The shapes of area blasts: nine squares of 2 m, in rows across the line of fire (GH-POW-energy-area).

use longbox_rules::geometry::{Length, Point};

/// Three squares by three, which is also the burst of a heavy projectile (GH-WPN-05).
pub const SQUARE: &str = "square";
/// The same, with the firer in the middle.
const RING: &str = "ring";

const SQUARES: i64 = 9;
const SIDE: Length = Length::whole(2);
const HALF_A_SIDE: Length = Length::whole(1);

/// A pattern where it falls.
pub struct Footprint {
    firer: Point,
    aim: Point,
    /// How many squares wide each row is, nearest first.
    rows: Vec<i64>,
    /// How far ahead of the firer the first row begins.
    start: Length,
}

impl Footprint {
    /// The burst of a shell, which is centred on where it lands.
    pub fn of_a_shell(firer: Point, aim: Point) -> Self {
        Self::centred(rows(SQUARE), firer, aim)
    }

    /// As nearly centred on `aim` as it can be, if it is to lie in front of the firer and end within
    /// `range`. So it may fall short of `aim`.
    pub fn shaped(pattern: &str, firer: Point, aim: Point, range: Length) -> Self {
        let centred = Self::centred(rows(pattern), firer, aim);
        let nearest = HALF_A_SIDE.min(firer.flat_distance(aim));
        let start = match pattern {
            RING => -(SIDE + HALF_A_SIDE),
            _ => centred.start.min(range - centred.depth()).max(nearest),
        };
        Self { start, ..centred }
    }

    fn centred(rows: Vec<i64>, firer: Point, aim: Point) -> Self {
        let half_depth: Length = rows.iter().map(|_| HALF_A_SIDE).sum();
        Self {
            firer,
            aim,
            rows,
            start: firer.flat_distance(aim) - half_depth,
        }
    }

    fn depth(&self) -> Length {
        self.rows.iter().map(|_| SIDE).sum()
    }

    /// Whether someone who stands at a point is in it. It reaches one square above and below its aim.
    pub fn covers(&self, point: Point) -> bool {
        let offset = point.offset_from(self.firer, self.aim);
        let is_in_row = |(row, &width): (i64, &i64)| {
            let front = self.start + Length::from_hundredths(row * SIDE.hundredths());
            (front..=front + SIDE).contains(&offset.ahead)
                && offset.aside.hundredths().abs() <= width * HALF_A_SIDE.hundredths()
        };
        (-SIDE..=SIDE).contains(&(point.height() - self.aim.height()))
            && (0..).zip(&self.rows).any(is_in_row)
    }
}

/// A player's own design is written as its rows, such as `2-3-4`. Any other name is a square.
fn rows(pattern: &str) -> Vec<i64> {
    let written = match pattern {
        "line" => "1-1-1-1-1-1-1-1-1",
        "cone" | "fan" => "1-3-5",
        "wall" => "9",
        own => own,
    };
    let width = |text: &str| text.parse().ok().filter(|it| (1..=SQUARES).contains(it));
    let widths: Option<Vec<i64>> = written.split('-').map(width).collect();
    (widths.filter(|all| all.iter().sum::<i64>() == SQUARES)).unwrap_or_else(|| vec![3; 3])
}
