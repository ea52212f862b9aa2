//! Deciding what happens on a map.

mod closing;
mod doors;
mod moving;
mod placing;
mod walls;

use longbox_proto::map::v1::command::Action;
use longbox_proto::map::v1::{Command, CopyMap, MapCleared, MapLaid, NewMap};

pub use self::closing::Reach;
pub use self::moving::{Goal, Going};
pub(crate) use self::placing::some_of;
pub use self::walls::MAX_WALLS;
use crate::input::points::{self, MAX_SIDE};
use crate::table::ends;
use crate::{Checking, Decided, Game, Issuer, Reason, Refusal, SceneId, Telling};

/// Who may give a command. Whether a player is near enough to a door is part of its check.
pub(super) fn issuer(command: &Command) -> Issuer<'_> {
    match command.action {
        Some(Action::WorkDoor(_)) => Issuer::AnyPlayer,
        _ => Issuer::Referee,
    }
}

pub(super) fn first_named(command: &Command) -> Option<&str> {
    match &command.action {
        Some(Action::PlacePiece(place)) => Some(&place.piece),
        _ => None,
    }
}

impl<G: Game> Checking<'_, G> {
    pub(super) fn decide_on_map(&mut self, command: &Command) -> Decided {
        match &command.action {
            Some(Action::NewMap(new)) => self.new_map(new),
            Some(Action::CopyMap(copy)) => self.copy_map(copy),
            Some(Action::ClearMap(_)) => {
                self.map()?;
                self.record(MapCleared {}, |_| {
                    Telling::headline([], "The map is cleared")
                });
                Ok(())
            }
            Some(Action::BuildWalls(build)) => self.build_walls(&build.walls),
            Some(Action::RemoveWalls(remove)) => self.remove_walls(&remove.walls),
            Some(Action::WorkDoor(work)) => self.work_door(work),
            Some(Action::PlacePiece(place)) => self.place_piece(place),
            Some(Action::SetMapPicture(set)) => self.set_map_picture(set.picture.clone()),
            None => Err(Refusal::new(
                Reason::BadUsage,
                "The map's command is empty.",
                "Set one of its actions; if you did, this server is too old to know it.",
            )),
        }
    }

    fn copy_map(&mut self, copy: &CopyMap) -> Decided {
        let scene = self.scenes.resolve(&copy.scene, self.author)?;
        (self.author).referee_of(scene, "copy a map from outside your scenes")?;
        let board = self.in_scene(scene).board.clone();
        let map = board.map().ok_or_else(|| {
            let message = format!("{} has no map.", self.scenes.name(scene));
            let hint = "Name the scene to copy from. `--scene` names the one to copy to.";
            Refusal::new(Reason::NoMap, message, hint)
        })?;
        // A hole may have left a stub with no length, which could not be built.
        let walls = map.walls().filter(|wall| ends(wall)[0] != ends(wall)[1]);
        self.new_map(&NewMap {
            width: map.laid().width,
            depth: map.laid().depth,
            walls: walls.cloned().collect(),
            picture: map.picture().cloned(),
        })
    }

    fn new_map(&mut self, new: &NewMap) -> Decided {
        if self.scene() == SceneId::BENCH {
            let hint = "`scene use NAME` chooses a scene.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "The bench has no map.",
                hint,
            ));
        }
        if self.board.map().is_some() {
            let hint = "`map clear` takes it away, with every place on it.";
            return Err(Refusal::bad_value("This scene already has a map.", hint));
        }
        let [width, depth] = [new.width, new.depth].map(points::length);
        let size = format!("{width} by {}", G::MEASURES.show(depth));
        if [width, depth]
            .iter()
            .any(|side| side.hundredths() < 100 || *side > MAX_SIDE)
        {
            let hint = format!("Each side is from 1 to {}.", G::MEASURES.show(MAX_SIDE));
            return Err(Refusal::bad_value(format!("A map cannot be {size}."), hint));
        }
        let laid = MapLaid {
            width: new.width,
            depth: new.depth,
        };
        self.record(laid, |_| {
            Telling::headline([], format!("The scene has a map, {size}"))
        });
        if new.picture.is_some() {
            self.set_map_picture(new.picture.clone())?;
        }
        match new.walls.as_slice() {
            [] => Ok(()),
            walls => self.build_walls(walls),
        }
    }
}
