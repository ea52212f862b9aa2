//! Opening, closing and locking doors.

use longbox_proto::map::v1::{DoorState, DoorWorked, Wall, WallKind, WorkDoor};

use super::walls::{is_a_door, nearest_point};
use crate::{Checking, Decided, Game, Reason, Refusal, Secrecy, Telling};

impl<G: Game> Checking<'_, G> {
    pub(super) fn work_door(&mut self, work: &WorkDoor) -> Decided {
        let state = DoorState::try_from(work.state).map_err(|_| {
            let hint = "Use one that this server's protos list.";
            Refusal::bad_value("That state of a door is unknown.", hint)
        })?;
        let is = match state {
            DoorState::Unspecified => "closed",
            DoorState::Open => "open",
            DoorState::Locked => "locked",
        };
        let mut doors = self.walls_meant(&work.door, "door", is_a_door)?;
        doors.retain(|door| door.state() != state);
        if doors.is_empty() {
            let hint = "`walls` shows how each stands.";
            return Err(Refusal::bad_value(
                format!("That door is already {is}."),
                hint,
            ));
        }
        for door in doors {
            self.author_can_work(&door, state)?;
            let text = match door.name.as_str() {
                "" => format!("Door {} is {is}", door.id),
                name => format!("The {name} is {is}"),
            };
            let is_secret = door.kind() == WallKind::SecretDoor && state != DoorState::Open;
            let secrecy = if is_secret {
                Secrecy::Referee
            } else {
                Secrecy::Open
            };
            let (door, state) = (door.id, state.into());
            self.record(DoorWorked { door, state }, |_| {
                Telling::headline([], text).seen_by(secrecy)
            });
        }
        self.make_room();
        Ok(())
    }

    fn author_can_work(&self, door: &Wall, state: DoorState) -> Decided {
        if self.author.referee {
            return Ok(());
        }
        if state == DoorState::Locked {
            return Err(Refusal::referee_only("lock a door"));
        }
        let theirs = (self.board.characters()).filter(|(who, _)| self.author.acts_for(*who));
        let off = theirs.map(|(_, at)| nearest_point(door, at).flat_distance(at));
        let (nearest, most) = (off.min(), G::MEASURES.square);
        if nearest.is_none_or(|nearest| nearest > most) {
            let message = match nearest {
                Some(nearest) => format!("That door is {} away.", G::MEASURES.show(nearest)),
                None => "You have nobody on the map.".to_owned(),
            };
            let hint = format!("Move to within {} of it.", G::MEASURES.show(most));
            return Err(Refusal::new(Reason::TooFar, message, hint));
        }
        if door.state() == DoorState::Locked {
            let hint = "Tell the referee how you would get it open.";
            return Err(Refusal::new(
                Reason::NoWayThrough,
                "That door is locked.",
                hint,
            ));
        }
        Ok(())
    }
}
