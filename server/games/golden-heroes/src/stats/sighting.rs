//! What the map says of one character's view of a target: the distance, the cover and the height.
//!
//! No other character, and no hidden object, is ever in the way. So nothing here rests on a secret.

use longbox_rules::geometry::{Barrier, Blame, Body, FloorPlan, Length, Offset, Passage, Point};
use longbox_rules::{CharacterId, GameViews, Object, Piece};

use crate::model::{GoldenHeroes, Table};

/// The cover of a target of whom nothing shows.
pub const TOTAL_COVER: i32 = 10;

/// What is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Piece(Piece),
    /// It is seen as well as someone who stood there would be.
    Point(Point),
}

impl From<CharacterId> for Spot {
    fn from(who: CharacterId) -> Self {
        Self::Piece(who.into())
    }
}

impl Spot {
    pub fn character(self) -> Option<CharacterId> {
        match self {
            Self::Piece(piece) => piece.character(),
            Self::Point(_) => None,
        }
    }

    pub fn place(self, table: &Table) -> Option<Point> {
        match self {
            Self::Piece(piece) => table.board.place(piece),
            Self::Point(point) => Some(point),
        }
    }

    fn body(self, table: &Table) -> Body {
        match self {
            Self::Piece(piece) => table.body(piece),
            Self::Point(_) => GoldenHeroes::MEASURES.person,
        }
    }
}

/// Something that is in the way, by its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstruction {
    Wall(u32),
    Object(u32),
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub of: Spot,
    pub distance: Length,
    /// How many tenths of the target are behind something solid.
    pub cover: i32,
    /// What gives the most of that cover; of equals, the nearest.
    pub behind: Option<Obstruction>,
    /// Smoke or a curtain, if it hides all that the cover does not.
    pub veil: Option<Obstruction>,
    /// Glass or railings, which a shot passes and a hand does not.
    pub pane: Option<Obstruction>,
    /// The looker's feet are no lower than the target's head.
    pub is_from_above: bool,
}

impl Sighting {
    /// `None` unless both are on the map. `in_hand` is an object that gives no cover, since it is what
    /// is thrown.
    pub fn new(table: &Table, who: CharacterId, of: Spot, in_hand: Option<u32>) -> Option<Self> {
        let (here, there) = (table.board.place(who)?, of.place(table)?);
        let (floor, body) = (table.board.plan()?, of.body(table));
        let eyes = table.body(who.into()).eyes(here);
        let mut objects = objects_across(table, here);
        objects.retain(|it| Some(it.id) != in_hand && of != Spot::Piece(Piece::Object(it.id)));

        let (mut cover, mut is_glimpsed) = (0, false);
        let (mut behind, mut veil) = (Blame::default(), Blame::default());
        let is_in_the_open = objects.is_empty() && floor.is_in_the_open(eyes, there, body);
        for mark in (!is_in_the_open)
            .then(|| floor.marks(eyes, there, body))
            .into_iter()
            .flatten()
        {
            let met = floor.meetings(eyes, mark, Passage::Sight);
            let walls = |are_solid| {
                let met = (met.iter()).filter(move |it| it.barrier.stops_bodies == are_solid);
                met.map(|it| (Obstruction::Wall(it.barrier.id), it.after))
            };
            let objects = objects.iter().filter_map(|it| {
                let at = it.meets(eyes, mark, Passage::Sight)?;
                Some((Obstruction::Object(it.id), eyes.distance(at)))
            });
            match behind.count(walls(true).chain(objects)) {
                true => cover += 1,
                false => is_glimpsed |= !veil.count(walls(false)),
            }
        }
        Some(Self {
            of,
            distance: distance(table, who, of)?,
            cover,
            behind: behind.worst(),
            veil: veil.worst().filter(|_| !is_glimpsed),
            pane: pane(floor, eyes, body.eyes(there)),
            is_from_above: here.height() >= there.height() + body.height,
        })
    }

    pub fn metres(&self) -> i32 {
        metres(self.distance)
    }

    /// What hides the whole of the target, if anything solid does.
    pub fn blocked_by(&self) -> Option<Obstruction> {
        self.behind.filter(|_| self.cover == TOTAL_COVER)
    }
}

/// From place to place, or to the near side of an object. It costs far less than a [`Sighting`].
pub fn distance(table: &Table, who: CharacterId, to: Spot) -> Option<Length> {
    let between = table.board.place(who)?.distance(to.place(table)?);
    Some(match to {
        Spot::Piece(Piece::Object(_)) => (between - half(to.body(table).width)).max(Length::ZERO),
        _ => between,
    })
}

/// A distance as the rules take it: to the nearest metre.
pub fn metres(distance: Length) -> i32 {
    i32::try_from(distance.rounded()).unwrap_or(i32::MAX)
}

fn half(length: Length) -> Length {
    Length::from_hundredths(length.hundredths() / 2)
}

fn pane(floor: &FloorPlan, from: Point, to: Point) -> Option<Obstruction> {
    let met = floor.meetings(from, to, Passage::Airborne);
    let clear = met.iter().find(|it| !it.barrier.stops_sight)?;
    Some(Obstruction::Wall(clear.barrier.id))
}

/// Each object that stands free in plain sight, as a wall that faces `looker` squarely.
fn objects_across(table: &Table, looker: Point) -> Vec<Barrier> {
    let scene = &table.game.surroundings;
    let as_a_wall = |object: Object| {
        let at = table.board.place(Piece::Object(object.id))?;
        scene.object(object.id).filter(|it| scene.is_free(it))?;
        let (ahead, aside) = (Length::ZERO, half(object.body.width));
        let [left, right] = [aside, -aside].map(|aside| at.offset(looker, Offset { ahead, aside }));
        Some(Barrier {
            top: Some(at.height() + object.body.height),
            ..Barrier::wall(object.id, left, right)
        })
    };
    let objects = GoldenHeroes::objects(table).into_iter();
    objects.filter_map(as_a_wall).collect()
}
