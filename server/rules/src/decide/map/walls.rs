//! Building walls and floors, finding them by name, and taking them away.

use std::collections::BTreeMap;

use longbox_geometry::{Length, Offset, Point};
use longbox_proto::map::v1::{DoorState, Wall, WallKind, WallsBuilt, WallsRemoved};

use crate::input::points::{self, MAX_SIDE};
use crate::table::ends;
use crate::view::{disguised, kind_in_words, walls_known_to};
use crate::{Checking, Decided, Game, Reason, Refusal, Secrecy, Table, Telling, Viewer, names};

/// The most walls and floors on one map.
pub const MAX_WALLS: usize = 10_000;
const MAX_FLOORS: usize = 200;
/// The most names in one `wall remove`, each of which is compared with every wall.
const MAX_NAMED: usize = 100;
/// The most walls that the telling of a removal describes.
const MAX_DESCRIBED: usize = 5;

pub(super) fn is_a_door(wall: &Wall) -> bool {
    matches!(wall.kind(), WallKind::Door | WallKind::SecretDoor)
}

/// A wall's ends, or those of the edge of a floor that is nearest to a point.
fn nearest_side(wall: &Wall, to: Point) -> [Point; 2] {
    let [a, c] = ends(wall);
    if wall.kind() != WallKind::Floor {
        return [a, c];
    }
    let [b, d] = [(c, a), (a, c)].map(|(x, y)| Point::new(x.x(), y.y(), Length::ZERO));
    let sides = [[a, b], [b, c], [c, d], [d, a]].into_iter();
    let off = |&[from, end]: &[Point; 2]| to.nearest_on(from, end).flat_distance(to);
    sides.min_by_key(off).unwrap_or([a, c])
}

/// The point of a wall, or of a floor's edges, that is nearest to another.
fn nearest_point(wall: &Wall, to: Point) -> Point {
    let [a, b] = nearest_side(wall, to);
    to.nearest_on(a, b)
}

/// How far a point is from a wall or a floor's edges, seen from above.
pub(super) fn distance(wall: &Wall, point: Point) -> Length {
    nearest_point(wall, point).flat_distance(point)
}

fn is_under(wall: &Wall, point: Point) -> bool {
    let [a, b] = ends(wall);
    let spans =
        |of: fn(Point) -> Length| (of(a).min(of(b))..=of(a).max(of(b))).contains(&of(point));
    wall.kind() == WallKind::Floor && spans(Point::x) && spans(Point::y)
}

/// `door 3, from 10,0 to 10,2`, or `12 walls`.
fn in_words(walls: &[Wall]) -> String {
    match walls {
        [wall] => {
            let [from, to] = ends(wall);
            let name = if wall.name.is_empty() { "" } else { ": " };
            let kind = kind_in_words(wall);
            format!("{kind} {}, from {from} to {to}{name}{}", wall.id, wall.name)
        }
        _ => names::counted(walls.len(), "wall"),
    }
}

/// The same, with the first few of several described too.
fn each_in_words(walls: &[Wall]) -> String {
    if walls.len() == 1 {
        return in_words(walls);
    }
    let mut each = Vec::from_iter(walls.chunks(1).take(MAX_DESCRIBED).map(in_words));
    if walls.len() > MAX_DESCRIBED {
        each.push(format!("and {} more", walls.len() - MAX_DESCRIBED));
    }
    format!("{}: {}", in_words(walls), each.join("; "))
}

impl<G: Game> Table<G> {
    /// All the walls that have a name, or the one that has a number, as a viewer knows them.
    pub(super) fn walls_called(&self, name: &str, viewer: &Viewer) -> Decided<Vec<Wall>> {
        let folded = names::fold(name);
        let is_named = |wall: &Wall| {
            wall.id.to_string() == folded
                || !wall.name.is_empty() && names::fold(&wall.name) == folded
        };
        Ok(Vec::from_iter(
            walls_known_to(self.map()?, viewer).filter(is_named),
        ))
    }

    /// Where someone who comes from a point could stand by a wall, their own side of it first: at the
    /// middle of a door, and at the nearest part of anything else.
    pub(super) fn places_beside(&self, wall: &Wall, from: Point) -> Vec<Point> {
        let (Some(plan), [a, b]) = (self.board.plan(), nearest_side(wall, from)) else {
            return Vec::new();
        };
        let at = match wall.kind() {
            WallKind::Door => a.toward(b, Length::from_hundredths(a.distance(b).hundredths() / 2)),
            _ => from.nearest_on(a, b),
        };
        let along = if at.distance(a) > at.distance(b) {
            a
        } else {
            b
        };
        let off = Length::from_hundredths(G::MEASURES.square.hundredths() / 4);
        let (ahead, sides) = (Length::ZERO, [off, -off]);
        let places = sides.map(|aside| plan.ground(at.offset(along, Offset { ahead, aside })));
        let mut places = Vec::from_iter(places.into_iter().filter(|&it| plan.has_room_at(it)));
        places.sort_by_key(|place| place.flat_distance(from));
        places
    }
}

impl<G: Game> Checking<'_, G> {
    /// Tells referees of some walls, and gives players a glimpse of them as they know them. Players get
    /// a glimpse even where there is no secret door, or getting one would show that there was.
    fn telling_of(&self, walls: &[Wall], say: impl Fn(&[Wall]) -> String) -> Telling {
        let known = Vec::from_iter(walls.iter().map(disguised));
        (self.first_line([], "walls", say(walls)))
            .seen_by(Secrecy::Referee)
            .or_else(Secrecy::Open, say(&known))
    }

    pub(super) fn build_walls(&mut self, given: &[Wall]) -> Decided {
        let map = self.map()?;
        Refusal::unless_within("The number of walls", given.len(), 1, MAX_WALLS)?;
        let all = || map.walls().chain(given);
        let floors = all().filter(|wall| wall.kind() == WallKind::Floor);
        if all().count() > MAX_WALLS || floors.count() > MAX_FLOORS {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!(
                    "A map holds at most {MAX_WALLS} walls, of which {MAX_FLOORS} may be floors."
                ),
                "`wall remove` makes room.",
            ));
        }
        let numbered = given.iter().zip(map.next_wall_id()..=u32::MAX);
        let walls = numbered.map(|(wall, id)| self.checked_wall(wall, id));
        let walls: Vec<Wall> = walls.collect::<Decided<_>>()?;
        let telling = self.telling_of(&walls, |walls| format!("Built {}", in_words(walls)));
        self.record(WallsBuilt { walls }, |_| telling);
        self.make_room();
        Ok(())
    }

    fn checked_wall(&self, given: &Wall, id: u32) -> Decided<Wall> {
        let [from, to] = ends(given).map(points::stored);
        self.point_on_map(&from)?;
        self.point_on_map(&to)?;
        let is_a_floor = given.kind() == WallKind::Floor;
        let height = given.height.map(|it| points::length(it.unsigned_abs()));
        let (message, hint) = match () {
            () if WallKind::try_from(given.kind).is_err()
                || DoorState::try_from(given.state).is_err() =>
            {
                (
                    "That kind of wall is unknown.",
                    "Use one that this server's protos list.",
                )
            }
            () if given.from.is_none() || given.to.is_none() || from == to => (
                "A wall needs two different ends.",
                "Give them as in `wall 10,0 10,20`.",
            ),
            () if is_a_floor && (from.x == to.x || from.y == to.y || height.is_none()) => (
                "A floor needs two opposite corners and a height.",
                "Give them as in `floor 10,10 20,16 --height 3`.",
            ),
            () if height > Some(MAX_SIDE) => {
                ("That is too high or too deep.", "The most is 10,000.")
            }
            () if !is_a_door(given) && given.state() != DoorState::Unspecified => (
                "Only a door can be open, closed or locked.",
                "Give it that kind.",
            ),
            () => {
                let name = match given.name.as_str() {
                    "" => String::new(),
                    name => names::checked_name("wall", name)?,
                };
                let kind = match given.kind() {
                    WallKind::Unspecified => WallKind::Plain,
                    kind => kind,
                };
                let state = match given.state() {
                    DoorState::Unspecified if is_a_door(given) => DoorState::Closed,
                    state => state,
                };
                return Ok(Wall {
                    id,
                    kind: kind.into(),
                    from: Some(from),
                    to: Some(to),
                    height: given.height,
                    name,
                    state: state.into(),
                });
            }
        };
        Err(Refusal::bad_value(message, hint))
    }

    pub(super) fn remove_walls(&mut self, named: &[String]) -> Decided {
        Refusal::unless_within("The number of names", named.len(), 1, MAX_NAMED)?;
        let mut meant = BTreeMap::new();
        for name in named {
            let walls = self.walls_meant(name, "wall", |_| true)?;
            meant.extend(walls.into_iter().map(|wall| (wall.id, wall)));
        }
        let (ids, walls): (Vec<_>, Vec<_>) = meant.into_iter().unzip();
        let telling = self.telling_of(&walls, |walls| format!("Removed {}", each_in_words(walls)));
        self.demolish(ids, |_| telling);
        Ok(())
    }

    /// Takes walls or floors off the map.
    pub fn demolish(
        &mut self,
        walls: impl IntoIterator<Item = u32>,
        tell: impl FnOnce(&Table<G>) -> Telling,
    ) {
        let walls = walls.into_iter().collect();
        self.record(WallsRemoved { walls }, tell);
        // A pit may have been filled in.
        self.make_room();
    }

    /// Makes a hole in a wall, reaching `radius` to each side of a point. A door goes altogether.
    pub fn breach(
        &mut self,
        wall: u32,
        (at, radius): (Point, Length),
        tell: impl FnOnce(&Table<G>) -> Telling,
    ) {
        let Some((map, wall)) = (self.board.map()).and_then(|map| Some((map, map.wall(wall)?)))
        else {
            return;
        };
        let middle = nearest_point(wall, at);
        let standing = (ends(wall).into_iter())
            .filter(|end| !is_a_door(wall) && end.distance(middle) > radius);
        let ids = [wall.id, map.next_wall_id()];
        let stubs = standing.zip(ids).map(|(end, id)| Wall {
            id,
            from: Some(points::stored(end)),
            to: Some(points::stored(middle.toward(end, radius))),
            ..wall.clone()
        });
        let room = (MAX_WALLS + 1).saturating_sub(map.walls().len());
        let walls = Vec::from_iter(stubs.take(room));
        match walls.is_empty() {
            true => self.demolish([ids[0]], tell),
            false => self.record(WallsBuilt { walls }, tell),
        }
    }

    /// The walls that the author means, among those that are a `noun`: all of a name, the one with
    /// an id, or the nearest of those that a point is on or within a square of.
    pub(super) fn walls_meant(
        &self,
        name: &str,
        noun: &str,
        is_one: fn(&Wall) -> bool,
    ) -> Decided<Vec<Wall>> {
        let (meant, message) = match points::read(name).as_ref().map(points::point) {
            Ok(point) => {
                let most = G::MEASURES.square;
                let is_near = |wall: &Wall| distance(wall, point) <= most || is_under(wall, point);
                let known = walls_known_to(self.map()?, self.author).filter(is_one);
                let nearest = known.filter(is_near).min_by_key(|it| distance(it, point));
                let message = format!(
                    "There is no {noun} within {} of {point}.",
                    G::MEASURES.show(most)
                );
                (Vec::from_iter(nearest), message)
            }
            Err(_) => {
                let mut called = self.walls_called(name, self.author)?;
                called.retain(is_one);
                (
                    called,
                    format!("There is no {noun} {}.", names::shown(name)),
                )
            }
        };
        if meant.is_empty() {
            let hint = "Give its name, its number in `walls`, or a point beside it.";
            return Err(Refusal::new(Reason::UnknownChoice, message, hint).about_word(name));
        }
        Ok(meant)
    }
}
