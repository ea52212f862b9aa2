//! What the rules ask of a map: who and what is on it, and what can be seen from where.

use longbox_geometry::{Body, Cover, Length, Point};
use longbox_proto::map::v1::{self as proto, WallKind};

use crate::input::points;
use crate::table::Map;
use crate::{Decided, GameViews, Piece, Reason, Refusal, Table, Viewer, names};

/// A game's unit of length, and its usual sizes.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    /// What follows a number.
    pub unit: &'static str,
    /// The side of a square of the grid.
    pub square: Length,
    /// Someone ordinary.
    pub person: Body,
}

impl Measures {
    /// Squares of 2 m.
    pub const METRES: Self = Self {
        unit: "m",
        square: Length::whole(2),
        person: Body {
            width: Length::from_hundredths(60),
            height: Length::from_hundredths(180),
        },
    };
    /// Squares of 5 ft.
    pub const FEET: Self = Self {
        unit: "ft",
        square: Length::whole(5),
        person: Body {
            width: Length::whole(2),
            height: Length::whole(6),
        },
    };

    /// `12.5 m`.
    pub fn show(&self, length: Length) -> String {
        format!("{length} {}", self.unit)
    }
}

/// One of a game's objects, as a map needs it.
#[derive(Clone, Debug)]
pub struct Object {
    /// The game's number for it.
    pub id: u32,
    /// What it is called.
    pub name: String,
    /// Unknown to the players.
    pub hidden: bool,
    /// How large it is.
    pub body: Body,
}

impl<G: GameViews> Table<G> {
    /// The scene's map, or the refusal of what needs one.
    pub fn map(&self) -> Decided<&Map> {
        self.board.map().ok_or_else(|| {
            let hint = "A referee gives it one with `map new 60x40` or `map import FILE`.";
            Refusal::new(Reason::NoMap, "This scene has no map.", hint)
        })
    }

    /// Where a piece is, or the refusal of what needs it placed.
    pub fn place_of(&self, piece: impl Into<Piece>) -> Decided<Point> {
        let piece = piece.into();
        self.map()?;
        self.board.place(piece).ok_or_else(|| {
            let message = format!("{} is not on the map.", self.piece_name(piece));
            let hint = "A referee puts them there with `place NAME 12,6`.";
            Refusal::new(Reason::OffTheMap, message, hint)
        })
    }

    /// A point that a command gives, which must be on the map. With no height, it is on the ground.
    pub fn point_on_map(&self, given: &proto::Point) -> Decided<Point> {
        let (plan, point) = (self.map()?.plan(), points::point(given));
        if !plan.contains(point) || point.height() > points::MAX_SIDE {
            let message = format!("{point} is off the map.");
            let hint = format!(
                "It runs from 0,0 at the top left to {}, and up to a height of {}.",
                plan.size(),
                points::MAX_SIDE
            );
            return Err(Refusal::new(Reason::OffTheMap, message, hint));
        }
        Ok(given.height.map_or_else(|| plan.ground(point), |_| point))
    }

    /// The same, for a point at which someone is to be.
    pub fn room_on_map(&self, given: &proto::Point) -> Decided<Point> {
        let (plan, point) = (self.map()?.plan(), self.point_on_map(given)?);
        let message = match plan.barrier_at(point) {
            Some(barrier) => format!("{point} is right against {}.", self.wall_name(barrier.id)),
            None if !plan.has_room_at(point) => format!("{point} is under the ground."),
            None => return Ok(point),
        };
        let hint = match plan.room_near(point) {
            Some(room) => format!("There is room at {room}."),
            None => "`map` shows where there is room.".to_owned(),
        };
        Err(Refusal::new(Reason::NoWayThrough, message, hint))
    }

    /// The character or object in this scene that a viewer means. An object needs its whole name.
    pub fn piece(&self, name: &str, viewer: &Viewer) -> Decided<Piece> {
        if let Some(object) = self.object_named(name, viewer) {
            return Ok(object);
        }
        let who = self.cast.resolve(name, viewer)?;
        match self.cast.get(who) {
            Some(_) => Ok(who.into()),
            None => Err(self.not_here(who, viewer).about_word(name)),
        }
    }

    /// An object of just this name, unless a character has it too.
    pub(crate) fn object_named(&self, name: &str, viewer: &Viewer) -> Option<Piece> {
        if self.cast.named(name).is_some_and(|it| viewer.knows_of(it)) {
            return None;
        }
        let (folded, mut known) = (names::fold(name), self.objects_known_to(viewer));
        let object = known.find(|object| names::fold(&object.name) == folded)?;
        Some(Piece::Object(object.id))
    }

    pub(crate) fn objects_known_to(&self, viewer: &Viewer) -> impl Iterator<Item = Object> {
        (G::objects(self).into_iter()).filter(|object| viewer.referee || !object.hidden)
    }

    pub(crate) fn object(&self, id: u32) -> Option<Object> {
        G::objects(self).into_iter().find(|object| object.id == id)
    }

    /// What a piece is called.
    pub fn piece_name(&self, piece: Piece) -> String {
        match piece {
            Piece::Character(who) => self.name(who).to_owned(),
            Piece::Object(id) => self.object(id).map(|it| it.name).unwrap_or_default(),
        }
    }

    /// What anyone may call a wall: `the crates`, `a door`.
    pub fn wall_name(&self, id: u32) -> String {
        let wall = self.board.map().and_then(|map| map.wall(id));
        let Some(wall) = wall.filter(|wall| wall.kind() != WallKind::SecretDoor) else {
            return "a wall".to_owned();
        };
        match wall.kind() {
            _ if !wall.name.is_empty() => return format!("the {}", wall.name),
            WallKind::Door => "a door",
            WallKind::Window => "a window",
            WallKind::Curtain => "a curtain",
            WallKind::Floor => "a ledge",
            WallKind::Plain | WallKind::Unspecified | WallKind::SecretDoor => "a wall",
        }
        .to_owned()
    }

    /// How large a piece is.
    pub fn body(&self, piece: Piece) -> Body {
        match piece {
            Piece::Character(who) => G::body(self, who),
            Piece::Object(id) => self.object(id).map_or(G::MEASURES.person, |it| it.body),
        }
    }

    /// How much of one piece the walls hide from another, if both have been placed.
    pub fn cover(&self, from: impl Into<Piece>, of: impl Into<Piece>) -> Option<Cover> {
        let (from, of) = (from.into(), of.into());
        let eyes = self
            .board
            .place(from)
            .map(|feet| self.body(from).eyes(feet))?;
        let feet = self.board.place(of)?;
        Some(self.board.plan()?.cover(eyes, feet, self.body(of)))
    }
}
