//! A scene's map, and where everything is on it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use longbox_geometry::{Barrier, Floor, FloorPlan, Length, Point};
use longbox_proto::map::v1::event::Fact;
use longbox_proto::map::v1::{
    self as proto, DoorState, MapLaid, Picture, Wall, WallKind, piece_placed,
};
use serde::{Deserialize, Serialize};

use crate::CharacterId;
use crate::input::points;

/// Something that can have a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Piece {
    /// Someone in the scene.
    Character(CharacterId),
    /// One of the game's objects, by its number.
    Object(u32),
}

impl Piece {
    /// Who it is, unless it is an object.
    pub fn character(self) -> Option<CharacterId> {
        match self {
            Self::Character(who) => Some(who),
            Self::Object(_) => None,
        }
    }
}

impl From<CharacterId> for Piece {
    fn from(who: CharacterId) -> Self {
        Self::Character(who)
    }
}

/// The fixed parts of a map.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    laid: MapLaid,
    walls: BTreeMap<u32, Wall>,
    last_wall: u32,
    picture: Option<Picture>,
    /// Made when it is first needed, so that a replay measures nothing.
    #[serde(skip)]
    plan: OnceLock<FloorPlan>,
}

impl Map {
    /// What the map began as.
    pub fn laid(&self) -> &MapLaid {
        &self.laid
    }

    /// What is drawn under it.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// Every wall and floor, oldest first.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = &Wall> {
        self.walls.values()
    }

    /// The wall or floor that a [`Barrier`] stands for.
    pub fn wall(&self, id: u32) -> Option<&Wall> {
        self.walls.get(&id)
    }

    /// What stands in the way, for measuring.
    pub fn plan(&self) -> &FloorPlan {
        self.plan.get_or_init(|| self.plan_without(|_| false))
    }

    /// The same, were some walls not there. It is made afresh each time.
    pub(crate) fn plan_without(&self, is_gone: fn(&Wall) -> bool) -> FloorPlan {
        let [width, depth] = [self.laid.width, self.laid.depth].map(points::length);
        let standing = || self.walls().filter(|wall| !is_gone(wall));
        FloorPlan::new(
            Point::new(width, depth, Length::ZERO),
            standing().filter_map(barrier).collect(),
            standing().filter_map(floor).collect(),
        )
    }

    pub(crate) fn next_wall_id(&self) -> u32 {
        self.last_wall.saturating_add(1)
    }

    fn evolve(&mut self, fact: &Fact) {
        self.plan.take();
        match fact {
            Fact::WallsBuilt(built) => {
                for wall in &built.walls {
                    self.last_wall = self.last_wall.max(wall.id);
                    self.walls.insert(wall.id, wall.clone());
                }
            }
            Fact::WallsRemoved(removed) => {
                for id in &removed.walls {
                    self.walls.remove(id);
                }
            }
            Fact::MapPictureSet(set) => self.picture.clone_from(&set.picture),
            Fact::DoorWorked(worked) => {
                if let Some(door) = self.walls.get_mut(&worked.door) {
                    door.state = worked.state;
                    if door.state() == DoorState::Open {
                        door.set_kind(WallKind::Door);
                    }
                }
            }
            _ => {}
        }
    }
}

/// A wall's two ends, or a floor's opposite corners.
pub(crate) fn ends(wall: &Wall) -> [Point; 2] {
    [wall.from, wall.to].map(|end| points::point(&end.unwrap_or_default()).at_height(Length::ZERO))
}

fn barrier(wall: &Wall) -> Option<Barrier> {
    let [from, to] = ends(wall);
    (wall.kind() != WallKind::Floor && wall.state() != DoorState::Open).then(|| Barrier {
        top: wall.height.map(points::length),
        stops_bodies: wall.kind() != WallKind::Curtain,
        stops_sight: wall.kind() != WallKind::Window,
        ..Barrier::wall(wall.id, from, to)
    })
}

fn floor(wall: &Wall) -> Option<Floor> {
    (wall.kind() == WallKind::Floor).then(|| Floor {
        id: wall.id,
        corners: ends(wall),
        height: points::length(wall.height()),
    })
}

/// A scene's map, if it has one, and the places on it. It knows of hidden pieces too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    map: Option<Arc<Map>>,
    places: Arc<BTreeMap<Piece, Point>>,
}

impl Board {
    /// The map, if there is one.
    pub fn map(&self) -> Option<&Map> {
        self.map.as_deref()
    }

    /// What stands in the way, if there is a map.
    pub fn plan(&self) -> Option<&FloorPlan> {
        self.map().map(Map::plan)
    }

    /// Where a character or an object is, if it has been placed.
    pub fn place(&self, piece: impl Into<Piece>) -> Option<Point> {
        self.places.get(&piece.into()).copied()
    }

    /// Every character who has been placed, in the order they were added.
    pub fn characters(&self) -> impl Iterator<Item = (CharacterId, Point)> {
        (self.places.iter()).map_while(|(piece, at)| Some((piece.character()?, *at)))
    }

    /// The straight line between two pieces, if both have been placed.
    pub fn distance(&self, from: impl Into<Piece>, to: impl Into<Piece>) -> Option<Length> {
        Some(self.place(from)?.distance(self.place(to)?))
    }

    pub(super) fn forget(&mut self, piece: Piece) {
        if self.places.contains_key(&piece) {
            Arc::make_mut(&mut self.places).remove(&piece);
        }
    }

    pub(super) fn evolve(&mut self, event: &proto::Event) {
        match (&event.fact, &mut self.map) {
            (Some(Fact::MapLaid(laid)), _) => {
                let map = Map {
                    laid: *laid,
                    ..Map::default()
                };
                (self.map, self.places) = (Some(Arc::new(map)), Arc::default());
            }
            (Some(Fact::MapCleared(_)), _) => *self = Self::default(),
            (Some(Fact::PiecePlaced(placed)), Some(_)) => {
                let piece = match placed.id {
                    Some(piece_placed::Id::Character(id)) => Piece::Character(CharacterId(id)),
                    Some(piece_placed::Id::Object(id)) => Piece::Object(id),
                    None => return,
                };
                match &placed.at {
                    Some(at) => {
                        _ = Arc::make_mut(&mut self.places).insert(piece, points::point(at))
                    }
                    None => self.forget(piece),
                }
            }
            (Some(fact), Some(map)) => Arc::make_mut(map).evolve(fact),
            _ => {}
        }
    }
}
