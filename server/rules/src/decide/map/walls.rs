//! Building walls and floors, finding them by name, and taking them away.

use std::collections::BTreeSet;

use longbox_geometry::{Length, Point};
use longbox_proto::map::v1::{DoorState, Wall, WallKind, WallsBuilt, WallsRemoved};

use crate::input::points::{self, MAX_SIDE};
use crate::table::ends;
use crate::view::{kind_in_words, walls_known_to};
use crate::{Checking, Decided, Game, Reason, Refusal, Secrecy, Telling, names};

/// The most walls and floors on one map.
pub const MAX_WALLS: usize = 10_000;
const MAX_FLOORS: usize = 200;
/// The most names in one `wall remove`, each of which is compared with every wall.
const MAX_NAMED: usize = 100;

pub(super) fn is_a_door(wall: &Wall) -> bool {
    matches!(wall.kind(), WallKind::Door | WallKind::SecretDoor)
}

/// The point of a wall, or of a floor's diagonal, that is nearest to another.
pub(super) fn nearest_point(wall: &Wall, to: Point) -> Point {
    let [a, b] = ends(wall);
    to.nearest_on(a, b)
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

impl<G: Game> Checking<'_, G> {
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
        let mut telling = self.first_line([], "walls", format!("Built {}", in_words(&walls)));
        if walls.iter().any(|wall| wall.kind() == WallKind::SecretDoor) {
            telling = telling.seen_by(Secrecy::Referee);
        }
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
            () if from == to => (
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
            () if !is_a_door(given) && given.state() != DoorState::Unspecified => {
                ("Only a door can be open or locked.", "Give it that kind.")
            }
            () => {
                let name = match given.name.as_str() {
                    "" => String::new(),
                    name => names::checked_name("wall", name)?,
                };
                let (from, to) = (Some(from), Some(to));
                return Ok(Wall {
                    id,
                    from,
                    to,
                    name,
                    ..*given
                });
            }
        };
        Err(Refusal::bad_value(message, hint))
    }

    pub(super) fn remove_walls(&mut self, named: &[String]) -> Decided {
        Refusal::unless_within("The number of names", named.len(), 1, MAX_NAMED)?;
        let mut ids = BTreeSet::new();
        for name in named {
            ids.extend(
                self.walls_meant(name, "wall", |_| true)?
                    .iter()
                    .map(|wall| wall.id),
            );
        }
        let text = format!("Removed {}", names::counted(ids.len(), "wall"));
        self.demolish(ids, |_| Telling::headline([], text));
        Ok(())
    }

    /// Takes walls or floors off the map.
    pub fn demolish(
        &mut self,
        walls: impl IntoIterator<Item = u32>,
        tell: impl FnOnce(&crate::Table<G>) -> Telling,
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
        tell: impl FnOnce(&crate::Table<G>) -> Telling,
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
    /// an id, or the nearest to a point.
    pub(super) fn walls_meant(
        &self,
        name: &str,
        noun: &str,
        is_one: fn(&Wall) -> bool,
    ) -> Decided<Vec<Wall>> {
        let known = Vec::from_iter(walls_known_to(self.map()?, self.author).filter(is_one));
        let folded = names::fold(name);
        let is_named = |wall: &&Wall| {
            wall.id.to_string() == folded
                || !wall.name.is_empty() && names::fold(&wall.name) == folded
        };
        let meant = match points::read(name).as_ref().map(points::point) {
            Ok(point) => {
                let off = |wall: &&Wall| nearest_point(wall, point).flat_distance(point);
                Vec::from_iter(known.iter().min_by_key(off))
            }
            Err(_) => Vec::from_iter(known.iter().filter(is_named)),
        };
        if meant.is_empty() {
            let message = format!("There is no {noun} {}.", names::shown(name));
            let hint = "Give its name, its number in `walls`, or a point beside it.";
            return Err(Refusal::new(Reason::UnknownChoice, message, hint).about_word(name));
        }
        Ok(meant.into_iter().cloned().collect())
    }
}
