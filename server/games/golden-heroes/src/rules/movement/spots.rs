//! Finding a place for someone or something, close to a given one. Each is a place with room.

use longbox_rules::geometry::{FloorPlan, Length, Passage, Point};

/// How far apart two who stand together are.
pub const BESIDE: Length = Length::whole(1);

/// In hundredths: how far to the right each hour of a clock is, from 12.
const SINES: [i64; 12] = [0, 50, 87, 100, 87, 50, 0, -50, -87, -100, -87, -50];

/// Next to `at`, on its level, and on the side that `from` is.
pub fn beside(plan: &FloorPlan, at: Point, from: Point) -> Point {
    let step = BESIDE.min(at.flat_distance(from));
    plan.slide(at, at.away_from(from, -step), Passage::Walking)
}

/// The point so many metres off, at an hour of a clock whose 12 is the top of the map. It may be in a wall.
pub fn at_hour(centre: Point, hour: usize, metres: i64) -> Point {
    let part = |hour: usize| Length::from_hundredths(SINES[hour % SINES.len()] * metres);
    Point::new(
        centre.x() + part(hour),
        centre.y() - part(hour + 3),
        centre.height(),
    )
}

/// The first place round `centre` that is clear of everyone in `taken`; in a crush, the centre itself.
pub fn around(plan: &FloorPlan, centre: Point, taken: &[Point]) -> Point {
    let hours = (1..=3).flat_map(|metres| (3..15).map(move |hour| at_hour(centre, hour, metres)));
    let mut places = hours.map(|wanted| plan.slide(centre, wanted, Passage::Walking));
    let elbow_room = Length::from_hundredths(90);
    let is_free = |place: &Point| taken.iter().all(|at| at.distance(*place) >= elbow_room);
    places.find(is_free).unwrap_or(centre)
}

/// Where something that drops from `at` comes to rest; `at` itself if there is nowhere lower.
pub fn below(plan: &FloorPlan, at: Point) -> Point {
    let near = plan.room_near(plan.ground(at));
    let rests = near.into_iter().flat_map(|near| [plan.ground(near), near]);
    let mut lower = rests.filter(|rest| rest.height() < at.height());
    lower.find(|&rest| plan.has_room_at(rest)).unwrap_or(at)
}
