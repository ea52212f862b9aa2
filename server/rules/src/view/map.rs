//! The map as one seat sees it, and questions about it.

use longbox_geometry::{Length, Point};
use longbox_proto::map::v1::{self as proto, DoorState, Wall, WallKind, piece};
use longbox_proto::v1;

use super::Sight;
use crate::input::points;
use crate::table::{Map, ends};
use crate::{Decided, GameViews, Piece, Scene, Sheet, Table, Viewer};

fn size(length: Length) -> u32 {
    points::stored_length(length).unsigned_abs()
}

/// A wall as players know it: a secret door passes for a plain wall.
pub(crate) fn disguised(wall: &Wall) -> Wall {
    match wall.kind() {
        WallKind::SecretDoor => Wall {
            kind: WallKind::Plain.into(),
            name: String::new(),
            state: DoorState::Unspecified.into(),
            ..*wall
        },
        _ => wall.clone(),
    }
}

/// The walls, [`disguised`] unless the viewer is a referee.
pub(crate) fn walls_known_to(map: &Map, viewer: &Viewer) -> impl Iterator<Item = Wall> {
    map.walls().map(|wall| match viewer.referee {
        true => wall.clone(),
        false => disguised(wall),
    })
}

/// `open door`, `window`.
pub(crate) fn kind_in_words(wall: &Wall) -> String {
    let state = match wall.state() {
        DoorState::Closed | DoorState::Unspecified => "",
        DoorState::Open => "open ",
        DoorState::Locked => "locked ",
    };
    let kind = match wall.kind() {
        WallKind::Plain | WallKind::Unspecified => "wall",
        WallKind::Door => "door",
        WallKind::SecretDoor => "secret door",
        WallKind::Window => "window",
        WallKind::Curtain => "curtain",
        WallKind::Floor => "floor",
    };
    format!("{state}{kind}")
}

impl<G: GameViews> Table<G> {
    /// The map, less the revision.
    pub(crate) fn map_view(&self, viewer: &Viewer) -> Decided<proto::Map> {
        let map = self.map()?;
        let characters = self.board.characters().filter_map(|(who, at)| {
            let found = self.cast.get(who).filter(|found| viewer.knows_of(found))?;
            Some(proto::Piece {
                id: Some(piece::Id::Character(who.0)),
                name: found.name.clone(),
                side: found.side.clone(),
                at: Some(points::stored(at)),
                width: size(G::body(self, who).width),
                hidden: found.hidden,
                acting: G::has_turn(self, who),
                portrait: found.portrait.clone(),
            })
        });
        let objects = self.objects_known_to(viewer).filter_map(|object| {
            Some(proto::Piece {
                id: Some(piece::Id::Object(object.id)),
                at: Some(points::stored(self.board.place(Piece::Object(object.id))?)),
                name: object.name,
                width: size(object.body.width),
                hidden: object.hidden,
                ..proto::Piece::default()
            })
        });
        Ok(proto::Map {
            revision: 0,
            width: map.laid().width,
            depth: map.laid().depth,
            unit: G::MEASURES.unit.to_owned(),
            square: size(G::MEASURES.square),
            walls: walls_known_to(map, viewer).collect(),
            pieces: characters.chain(objects).collect(),
            picture: map.picture().cloned(),
        })
    }

    /// Whether a picture is under any map, or the portrait of anyone, that the viewer can look at.
    pub(crate) fn shows_picture(&self, viewer: &Viewer, hash: &str) -> bool {
        let is_it = |picture: Option<&proto::Picture>| picture.is_some_and(|it| it.hash == hash);
        let is_under =
            |scene: &Scene| is_it(self.in_scene(scene.id).board.map().and_then(Map::picture));
        (self.cast.everyone()).any(|it| is_it(it.portrait.as_ref()) && viewer.knows_of(it))
            || self.scenes.known_to(viewer).any(is_under)
    }

    /// Each wall in a line, less the revision.
    pub(crate) fn walls_report(&self, viewer: &Viewer) -> Decided<v1::Report> {
        let mut page = Sheet::new(Sight::Sheet);
        page.section("");
        for wall in walls_known_to(self.map()?, viewer) {
            let ([from, to], id) = (ends(&wall), wall.id.to_string());
            let mut text = format!("{} from {from} to {to}", kind_in_words(&wall));
            if let Some(height) = wall.height {
                text += &format!(", height {}", G::MEASURES.show(points::length(height)));
            }
            page.field(&id, format!("{id} {}", wall.name).trim_end(), text);
        }
        Ok(v1::Report {
            title: "Walls".to_owned(),
            sections: page.into_sections(),
            revision: 0,
        })
    }

    /// What `get NAME position` prints, if the name is that of a piece in this scene.
    pub(crate) fn position_view(&self, viewer: &Viewer, name: &str) -> Decided<String> {
        let place = self.board.place(self.piece(name, viewer)?);
        Ok(place.map(|at| at.to_string()).unwrap_or_default())
    }

    /// The line between two pieces or points. Its report lacks the revision.
    pub(crate) fn distance_view(
        &self,
        viewer: &Viewer,
        names: [&str; 2],
    ) -> Decided<v1::GetDistanceResponse> {
        let [from, to] = names.map(|name| self.spot(viewer, name));
        let (from, to, plan) = (from?, to?, self.map()?.plan());
        let body = |spot: &Spot| spot.piece.map_or(G::MEASURES.person, |it| self.body(it));
        let cover = plan.cover(body(&from).eyes(from.at), to.at, body(&to));
        let sight = match cover.behind.map(|id| self.wall_name(id)) {
            None => "clear".to_owned(),
            Some(wall) if cover.is_total() => format!("blocked by {wall}"),
            Some(wall) => format!("{} tenths hidden by {wall}", cover.tenths),
        };
        let (distance, mut page) = (from.at.distance(to.at), Sheet::new(Sight::Sheet));
        page.section("");
        page.field("distance", "Distance", G::MEASURES.show(distance));
        page.field("sight", "Sight", sight);
        let name = |spot: &Spot| (spot.piece).map_or(spot.at.to_string(), |it| self.piece_name(it));
        let report = v1::Report {
            title: format!("From {} to {}", name(&from), name(&to)),
            sections: page.into_sections(),
            revision: 0,
        };
        Ok(v1::GetDistanceResponse {
            distance: size(distance),
            cover_tenths: cover.tenths.into(),
            report: Some(report),
        })
    }

    fn spot(&self, viewer: &Viewer, name: &str) -> Decided<Spot> {
        if let Ok(point) = points::read(name) {
            let at = self.point_on_map(&point)?;
            return Ok(Spot { at, piece: None });
        }
        let piece = self.piece(name, viewer)?;
        let (at, piece) = (self.place_of(piece)?, Some(piece));
        Ok(Spot { at, piece })
    }
}

/// One end of a measurement.
struct Spot {
    at: Point,
    piece: Option<Piece>,
}
