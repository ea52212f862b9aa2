//! Worked figures, and properties that hold on random maps.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use longbox_geometry::Passage::{Airborne, Sight, Walking};
use longbox_geometry::{Barrier, Body, Floor, FloorPlan, Length, Offset, Point, Route};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PERSON: Body = Body {
    width: Length::from_hundredths(60),
    height: Length::from_hundredths(180),
};

fn at(text: &str) -> Point {
    let mut parts = text.split(',').map(|part| Length::read(part).unwrap());
    let mut next = || parts.next().unwrap_or_default();
    Point::new(next(), next(), next())
}

fn wall(from: &str, to: &str) -> Barrier {
    Barrier::wall(1, at(from), at(to))
}

fn plan(barriers: &[Barrier]) -> FloorPlan {
    FloorPlan::new(at("60,40"), barriers.to_vec(), Vec::new())
}

fn walk(plan: &FloorPlan, from: &str, to: &str) -> Option<Route> {
    plan.route(at(from), at(to), Walking, Length::MAX)
}

#[test]
fn lengths_are_read_and_written() {
    for (typed, shown) in [
        ("12", "12"),
        ("0.25", "0.3"),
        ("-3.5", "-3.5"),
        ("10", "10"),
        ("0", "0"),
    ] {
        let length = Length::read(typed).unwrap();
        assert_eq!(
            (length.exact(), length.to_string()),
            (typed.into(), shown.into())
        );
    }
    for bad in [
        "",
        ".",
        "-",
        "1.234",
        "1e3",
        "+1",
        "1.-2",
        "٣",
        "99999999999999999999",
    ] {
        assert_eq!(Length::read(bad), None, "{bad}");
    }
}

#[test]
fn distance_is_a_straight_line_with_height() {
    assert_eq!(at("0,0").distance(at("3,4")).to_string(), "5");
    assert_eq!(at("0,0").distance(at("3,4,12")).to_string(), "13");
    assert_eq!(at("0,0").distance(at("1,1")).to_string(), "1.4");
}

#[test]
fn lines_are_followed_and_measured_from() {
    assert_eq!(
        at("3,4").away_from(at("0,0"), Length::whole(10)),
        at("9,12")
    );
    let (ahead, aside) = (Length::whole(5), Length::whole(2));
    assert_eq!(
        at("8,15").offset_from(at("10,10"), at("10,30")),
        Offset { ahead, aside }
    );
    assert_eq!(
        at("10,10").offset(at("10,30"), Offset { ahead, aside }),
        at("8,15")
    );
    // 3, 4, 5: the line first comes within 5 of 10,3 at 10 - 4.
    let route = Route::new(at("0,0"), [at("8,0")]);
    assert_eq!(
        route.first_within(Length::whole(5), at("10,3")),
        Some(Length::whole(6))
    );
    assert_eq!(route.first_within(Length::whole(2), at("10,3")), None);
}

#[test]
fn a_route_goes_round_a_wall_within_its_limit() {
    let plan = plan(&[wall("10,0", "10,20")]);
    // Twice √(4.75² + 10.25²) = 11.29, and 0.5 across the end.
    let route = walk(&plan, "5,10", "15,10").unwrap();
    assert_eq!(route.length().to_string(), "23.1");
    assert_eq!(
        plan.route(at("5,10"), at("15,10"), Walking, Length::whole(23)),
        None
    );
}

#[test]
fn neither_a_joint_nor_a_crack_lets_anyone_out() {
    let room = |last_corner| {
        plan(&[
            wall("10,10", "20,10"),
            wall("20,10", "20,20"),
            wall("20,20", "10,20"),
            wall("10,20", last_corner),
        ])
    };
    assert!(!room("10,10").is_clear(at("15,15"), at("5,5"), Sight));
    assert_eq!(walk(&room("10,10.15"), "15,15", "30,15"), None);
    assert!(walk(&room("10,11"), "15,15", "30,15").is_some());
}

#[test]
fn a_low_wall_gives_cover_and_can_be_flown_over() {
    let top = Some(Length::whole(1));
    let plan = plan(&[Barrier {
        top,
        ..wall("10,0", "10,40")
    }]);
    // Of the heights 0.18, 0.54, 0.9, 1.26 and 1.62, three are under it.
    let (far, close) = (at("0,5"), at("10.3,5"));
    assert_eq!(plan.cover(PERSON.eyes(far), close, PERSON).tenths, 6);
    assert_eq!(plan.cover(PERSON.eyes(close), far, PERSON).tenths, 0);
    assert_eq!(walk(&plan, "5,5", "15,5"), None);
    assert!(plan.is_clear(at("5,5"), at("15,5,3"), Airborne));
}

#[test]
fn a_corner_hides_half_of_someone() {
    let plan = plan(&[wall("10,0", "10,10")]);
    let cover = |feet| plan.cover(PERSON.eyes(at("0,10")), at(feet), PERSON).tenths;
    assert_eq!([cover("11,9"), cover("11,10"), cover("11,11")], [10, 5, 0]);
}

#[test]
fn a_roof_has_a_drop_and_a_pit_is_walked_round() {
    let floor = |from, to, height| Floor {
        id: 1,
        corners: [at(from), at(to)],
        height: Length::whole(height),
    };
    let floors = vec![floor("10,10", "20,20", 6), floor("30,10", "40,20", -3)];
    let plan = FloorPlan::new(at("60,40"), Vec::new(), floors);
    assert_eq!(
        plan.slide(at("18,15,6"), at("24,15,6"), Airborne),
        at("24,15,6")
    );
    assert_eq!(plan.ground(at("24,15,6")), at("24,15"));
    assert_eq!(
        plan.slide(at("24,15"), at("18,15"), Airborne),
        at("20.1,15")
    );
    assert!(!plan.has_room_at(at("15,15")));
    assert!(!walk(&plan, "25,15", "45,15").unwrap().is_straight());
    assert_eq!(walk(&plan, "25,15", "35,15,-3"), None);
}

fn point() -> impl Strategy<Value = Point> {
    let side = |most: i64| (0..=most).prop_map(Length::from_hundredths);
    (side(6000), side(4000)).prop_map(|(x, y)| Point::new(x, y, Length::ZERO))
}

fn walls() -> impl Strategy<Value = Vec<Barrier>> {
    let wall = (point(), point(), 1..30_i64)
        .prop_map(|(from, to, long)| Barrier::wall(1, from, from.toward(to, Length::whole(long))));
    prop::collection::vec(wall, 0..40)
}

fn anywhere() -> impl Strategy<Value = Point> {
    let side = || prop_oneof![any::<i64>(), -200..200_i64].prop_map(Length::from_hundredths);
    (side(), side(), side()).prop_map(|(x, y, height)| Point::new(x, y, height))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(19), cases: 128, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_index_misses_no_barrier(walls in prop::collection::vec(walls(), 1..8), from in point(), to in point()) {
        // A few walls and many are indexed in different ways.
        let walls = walls.concat();
        for passage in [Walking, Sight] {
            let met = Vec::from_iter(plan(&walls).meetings(from, to, passage).iter().map(|it| it.at));
            let mut all = Vec::from_iter(walls.iter().filter_map(|it| it.meets(from, to, passage)));
            all.sort_by_key(|&at| from.distance(at));
            prop_assert_eq!(met, all);
        }
    }

    #[test]
    fn cover_is_the_count_of_the_marks_that_are_hidden(walls in walls(), from in point(), toward in point(), apart in 0..1500_i64) {
        let (plan, eyes) = (plan(&walls), PERSON.eyes(from));
        let feet = from.toward(toward, Length::from_hundredths(apart));
        let is_hidden = |&mark: &Point| walls.iter().any(|it| it.stops(eyes, mark, Sight));
        let hidden = plan.marks(eyes, feet, PERSON).filter(is_hidden).count();
        prop_assert_eq!(usize::from(plan.cover(eyes, feet, PERSON).tenths), hidden);
        prop_assert_eq!(plan.hides(eyes, feet, PERSON), hidden == 10);
    }

    #[test]
    fn no_move_crosses_a_wall_or_ends_in_one(walls in walls(), from in point(), to in point(), most in 0..4000_i64) {
        let (plan, most) = (plan(&walls), Length::from_hundredths(most));
        let (from, to) = (plan.room_near(from).unwrap(), plan.room_near(to).unwrap());
        let mut routes = vec![Route::new(from, [plan.slide(from, to, Airborne)])];
        if let Some(route) = plan.route(from, to, Walking, Length::MAX) {
            let part = plan.cut(&route, most, Walking);
            prop_assert!(route.end() == to && part.length() <= most);
            routes.extend([route, part]);
        }
        for (from, to) in routes.iter().flat_map(Route::legs) {
            prop_assert!(plan.is_clear(from, to, Sight) && plan.has_room_at(to));
        }
    }

    /// Against a flood fill, in a maze of 10 by 10 squares.
    #[test]
    fn a_way_is_found_if_and_only_if_there_is_one(shut in prop::collection::vec(prop::bool::weighted(0.42), 200)) {
        let is_shut = |x: i64, y: i64, down: i64| shut[usize::try_from((y * 10 + x) * 2 + down).unwrap()];
        let mut walls = Vec::new();
        for (x, y, down) in (0..200).map(|it| (it / 2 % 10, it / 20, it % 2)) {
            if is_shut(x, y, down) {
                let from = Point::whole(2 * (x + 1 - down), 2 * (y + down));
                walls.push(Barrier::wall(1, from, Point::whole(2 * x + 2, 2 * y + 2)));
            }
        }
        let (mut reached, mut edge) = (BTreeSet::from([(0, 0)]), vec![(0, 0)]);
        while let Some((x, y)) = edge.pop() {
            for (to_x, to_y) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
                let is_open = (0..10).contains(&to_x) && (0..10).contains(&to_y)
                    && !is_shut(x.min(to_x), y.min(to_y), i64::from(y != to_y));
                if is_open && reached.insert((to_x, to_y)) {
                    edge.push((to_x, to_y));
                }
            }
        }
        let maze = FloorPlan::new(Point::whole(20, 20), walls, Vec::new());
        prop_assert_eq!(walk(&maze, "1,1", "19,19").is_some(), reached.contains(&(9, 9)));
    }

    #[test]
    fn nothing_overflows(points in prop::array::uniform7(anywhere()), length in any::<i64>()) {
        let ([size, a, b, c, d, from, to], length) = (points, Length::from_hundredths(length));
        let floor = Floor { id: 2, corners: [c, d], height: length };
        let plan = FloorPlan::new(size, vec![Barrier::wall(1, a, b)], vec![floor]);
        let line = Route::new(from, [to, from.toward(to, length)]);
        line.first_within(length, a);
        plan.route(from, to, Airborne, length);
        plan.room_near(plan.slide(from, to, Walking));
        prop_assert!(plan.cut(&line, length, Walking).length() <= length.max(Length::ZERO));
        let body = Body { width: length, height: length };
        prop_assert!(plan.cover(from, to, body).tenths <= 10);
    }
}
