//! Where a push-back or a throw takes its victim on the map, and what they hit on the way (GH-DMG-05,
//! GH-RESP-15, GH-R95).

use longbox_proto::map::v1::WallKind;
use longbox_rules::geometry::{Barrier, Length, Passage, Point, Route};
use longbox_rules::{CharacterId, Decided, Piece, Telling, names};

use super::{carrying, drops, spots};
use crate::model::harm::HarmInFlight;
use crate::model::sizes::Size;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Object, ObjectKind, Obstacle};
use crate::rules::surroundings::{handling, obstacles};
use crate::rules::{holds, touch};
use crate::stats::sighting;
use crate::stats::{places, surroundings};

/// Half the width of the hole that a body makes.
const HOLE: Length = Length::whole(1);
/// Lines that are no further apart than this are the faces, or the joint, of one wall.
const THICKNESS: Length = Length::from_hundredths(50);
/// The most things that one push-back goes through, which bounds its commit.
const MOST_OBSTACLES: usize = 12;
const WINDOW_HTK: i32 = 1;

/// Something in the way of a body.
enum Thing {
    Wall(Barrier),
    Object(Object),
}

/// A body on its way along a straight line.
struct Flight {
    who: CharacterId,
    /// Where the rest of the line is measured from: its start, or the last thing gone through.
    mark: Point,
    /// It goes directly away from here.
    source: Point,
}

/// Where the victim of some harm stands, if its push-back would move them on the map.
pub fn start(table: &Table, harm: &HarmInFlight) -> Option<Point> {
    let source = harm.source.filter(|&source| source != harm.victim)?;
    table.board.place(source)?;
    (table.board.place(harm.victim)).filter(|_| !carrying::is_a_limb(table, harm.victim))
}

/// Drives the victim of some harm directly away from its source.
pub fn push_back(cx: &mut Decision, harm: &HarmInFlight, metres: i32) -> Decided {
    let source = harm.source.and_then(|source| cx.board.place(source));
    let (who, Some(mark), Some(source)) = (harm.victim, start(cx, harm), source) else {
        return Ok(());
    };
    // These are due in any case, but must come before the victim leaves.
    holds::part(cx, who);
    handling::leave_behind(cx, who);
    let flight = Flight { who, mark, source };
    match harm.obstacle {
        Some(_) => flight.meet_what_was_named(cx, harm.id, metres)?,
        None => flight.meet_what_is_there(cx, harm.id, metres)?,
    }
    settle(cx, who);
    Ok(())
}

/// Lands the victim of a judo throw next to the thrower, at an hour of the clock.
pub fn judo(cx: &mut Checking, thrower: CharacterId, victim: CharacterId, hour: i32) {
    let at = (cx.board.place(victim).and(cx.board.place(thrower)))
        .filter(|_| !carrying::is_a_limb(cx, victim));
    if let Some((plan, at)) = cx.board.plan().zip(at) {
        let wanted = spots::at_hour(at, usize::try_from(hour).unwrap_or_default(), 1);
        let to = plan.slide(at, wanted, Passage::Airborne);
        carrying::put(cx, victim, to);
        drops::fall_unless_flying(cx, victim);
    }
}

/// Sends a being who is thrown at nobody to `aim`, or else `range` metres away from the thrower. The
/// first thing in the way stops them; the throw's own damage is for that.
pub fn throw(cx: &mut Checking, [thrower, who]: [CharacterId; 2], aim: Option<Point>, range: i32) {
    let (Some(source), Some(mark)) = (cx.board.place(thrower), cx.board.place(who)) else {
        return;
    };
    let flight = Flight { who, mark, source };
    let end = aim.map_or_else(
        || flight.after(range),
        |aim| aim.at_height(aim.height().max(mark.height())),
    );
    let met = flight.first_thing(cx, end);
    flight.go(
        cx,
        met.as_ref()
            .map_or(end, |(at, thing)| thing.face(*at, mark)),
    );
    if let Some((_, thing)) = met {
        cx.remark(|table| Telling::detail([who], "map", format!("into {}", thing.name(table))));
    }
    settle(cx, who);
}

fn settle(cx: &mut Checking, who: CharacterId) {
    carrying::bring_load(cx, who);
    drops::fall_unless_flying(cx, who);
}

impl Flight {
    fn after(&self, metres: i32) -> Point {
        self.mark
            .away_from(self.source, Length::whole(metres.into()))
    }

    fn meet_what_is_there(mut self, cx: &mut Decision, harm: u32, mut left: i32) -> Decided {
        for _ in 0..MOST_OBSTACLES {
            let Some((at, thing)) = self.first_thing(cx, self.after(left)) else {
                break;
            };
            if !self.go(cx, thing.face(at, self.mark)) {
                return Ok(());
            }
            let metres = sighting::metres(self.mark.distance(at)).min(left);
            cx.remark(|table| {
                let text = format!("meets {} after {metres} m", thing.name(table));
                Telling::detail([self.who], "map", text)
            });
            let object @ Some(_) = thing.figures(cx) else {
                return obstacles::stop_dead(cx, self.who);
            };
            left = obstacles::hit(cx, self.who, harm, Obstacle { object, metres }, left)?;
            if left == 0 {
                return Ok(());
            }
            self.mark = at;
            if let Thing::Wall(_) = thing {
                self.break_through(cx, at);
            }
        }
        self.go(cx, self.after(left));
        Ok(())
    }

    /// An obstacle that the referee has named stands for the first wall, and nothing else hurts.
    fn meet_what_was_named(self, cx: &mut Decision, harm: u32, pushed: i32) -> Decided {
        let named = (cx.game.harms.get(harm)).and_then(|harm| obstacles::reached(cx, &harm));
        let mut end = self.after(pushed);
        if let Some((obstacle, _)) = named {
            let gap = obstacle.metres;
            let beyond = obstacles::hit(cx, self.who, harm, obstacle, pushed)?;
            end = self.after(gap + beyond);
            if let Some((at, Thing::Wall(_))) = self.first_thing(cx, end).filter(|_| beyond > 0) {
                self.break_through(cx, at);
            }
        }
        self.go(cx, end);
        Ok(())
    }

    /// The first wall or object between the mark and `end`, and the point of the line at which it is.
    fn first_thing(&self, table: &Table, end: Point) -> Option<(Point, Thing)> {
        let here = (table.board.place(self.who)).filter(|_| touch::is_tangible(table, self.who))?;
        let met = table.board.plan()?.meetings(here, end, Passage::Airborne);
        let wall = (met.first()).map(|first| (first.at, Thing::Wall(first.barrier)));
        let scene = &table.game.surroundings;
        let objects = scene.objects().filter_map(|object| {
            let (at, bulk) = (
                table.board.place(Piece::Object(object.id))?,
                places::bulk(object),
            );
            let offset = at.offset_from(self.mark, end);
            let on_line = self.mark.toward(end, offset.ahead);
            // The last thing gone through is at the mark, give or take some rounding.
            let is_ahead = offset.ahead > Length::from_hundredths(5)
                && offset.ahead <= self.mark.flat_distance(end);
            let is_hit = is_ahead
                && offset.aside.max(-offset.aside) <= places::radius(bulk)
                && (at.height()..at.height() + bulk.height).contains(&on_line.height())
                && surroundings::size(object).is_none_or(|size| size >= Size::PERSON)
                && scene.is_free(object);
            is_hit.then(|| (on_line, Thing::Object(object.clone())))
        });
        (wall.into_iter().chain(objects)).min_by_key(|(at, _)| here.distance(*at))
    }

    /// Moves the body as near to a point as the walls and the map's edge allow. Returns false if
    /// someone hidden, or the edge, stopped it short.
    fn go(&self, cx: &mut Checking, to: Point) -> bool {
        let Some((plan, here)) = cx.board.plan().zip(cx.board.place(self.who)) else {
            return false;
        };
        let is_on_the_map = plan.contains(to);
        if plan.has_room_at(to) && !touch::is_tangible(cx, self.who) {
            carrying::put(cx, self.who, to);
            return true;
        }
        let stop = plan.slide(here, to, Passage::Airborne);
        if stop != here {
            cx.travel(self.who, &Route::new(here, [stop]), Passage::Airborne);
        }
        let is_unhindered = cx.board.place(self.who) == Some(stop);
        if is_unhindered && !is_on_the_map {
            cx.remark(|_| Telling::detail([self.who], "map", "stops at the edge of the map"));
        }
        is_unhindered && is_on_the_map
    }

    /// Makes a hole in every wall that the line meets at a point.
    fn break_through(&self, cx: &mut Checking, at: Point) {
        let Some((plan, here)) = cx.board.plan().zip(cx.board.place(self.who)) else {
            return;
        };
        let met = plan.meetings(
            here,
            at.away_from(self.source, THICKNESS),
            Passage::Airborne,
        );
        for meeting in (met.iter().filter(|it| !it.barrier.is_ledge)).take(MOST_OBSTACLES) {
            let wall = meeting.barrier.id;
            let text = format!("a hole in {} at {}", cx.wall_name(wall), meeting.at);
            cx.breach(wall, (meeting.at, HOLE), |_| {
                Telling::detail([], "map", text)
            });
        }
    }
}

impl Thing {
    fn name(&self, table: &Table) -> String {
        match self {
            Self::Wall(barrier) => table.wall_name(barrier.id),
            Self::Object(object) => format!("the {}", object.name),
        }
    }

    /// Where a body that comes from `from` first touches it, given the point `at` which it stands.
    fn face(&self, at: Point, from: Point) -> Point {
        match self {
            Self::Wall(_) => at,
            Self::Object(object) => {
                let radius = places::radius(places::bulk(object));
                at.toward(from, radius.min(at.distance(from)))
            }
        }
    }

    /// What `--into` would name for it; `None` for the side of a floor, which nobody goes through.
    fn figures(&self, table: &Table) -> Option<Object> {
        let wall = match self {
            Self::Wall(barrier) => table.board.map()?.wall(barrier.id)?,
            Self::Object(object) => return Some(object.clone()),
        };
        let (name, kind, htk) = match wall.kind() {
            WallKind::Floor => return None,
            WallKind::Door => ("door", ObjectKind::Door, 0),
            WallKind::Window => ("window", ObjectKind::Door, WINDOW_HTK),
            _ => ("wall", ObjectKind::Wall, 0),
        };
        let key = names::key(&wall.name);
        let mut namesakes = (table.game.surroundings.objects())
            .filter(|object| object.name == key && wall.kind() != WallKind::SecretDoor);
        Some(namesakes.next().cloned().unwrap_or_else(|| Object {
            name: name.to_owned(),
            kind: kind.into(),
            htk,
            ..Object::default()
        }))
    }
}
