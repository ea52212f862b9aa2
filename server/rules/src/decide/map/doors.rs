//! Opening, closing, locking and unlocking doors.

use longbox_geometry::Point;
use longbox_proto::map::v1::{DoorState, DoorWorked, Wall, WallKind, WorkDoor};
use longbox_proto::v1::command::Action;

use super::walls::{distance, is_a_door};
use crate::{CharacterId, Checking, Decided, Game, Reason, Refusal, Secrecy, Table, Telling};

/// How many doors a way is sought to. It bounds the searches in one move.
const DOORS_TRIED: usize = 3;

impl<G: Game> Table<G> {
    /// The tactics of someone who has no way to a foe: they make for a door that is shut but not locked,
    /// and open it. `go` gives the game's move toward a point, if they have a way there.
    pub fn try_a_door(
        &self,
        who: CharacterId,
        foe: CharacterId,
        mut go: impl FnMut(Point) -> Option<Action>,
    ) -> Option<Action> {
        let (here, there) = (self.board.place(who)?, self.board.place(foe)?);
        let is_shut = |it: &&Wall| it.kind() == WallKind::Door && it.state() == DoorState::Closed;
        let mut doors = Vec::from_iter(self.board.map()?.walls().filter(is_shut));
        doors.sort_by_cached_key(|door| distance(door, here) + distance(door, there));
        doors.into_iter().take(DOORS_TRIED).find_map(|door| {
            if distance(door, here) > G::MEASURES.square {
                return self.places_beside(door, here).into_iter().find_map(&mut go);
            }
            let open = WorkDoor {
                door: door.id.to_string(),
                state: DoorState::Open.into(),
                only_if_locked: false,
            };
            Some(open.into())
        })
    }
}

impl<G: Game> Checking<'_, G> {
    pub(super) fn work_door(&mut self, work: &WorkDoor) -> Decided {
        // A state that this server does not know reads as unspecified.
        let state = work.state();
        let is = match state {
            DoorState::Unspecified => {
                let message = "That state of a door is missing or unknown.";
                return Err(Refusal::bad_value(message, "Give open, closed or locked."));
            }
            DoorState::Locked if work.only_if_locked => {
                let hint = "Leave out `only_if_locked`, or give another state.";
                return Err(Refusal::bad_value(
                    "A door cannot be both locked and unlocked.",
                    hint,
                ));
            }
            _ if work.only_if_locked => "unlocked",
            DoorState::Closed => "closed",
            DoorState::Open => "open",
            DoorState::Locked => "locked",
        };
        let mut doors = self.walls_meant(&work.door, "door", is_a_door)?;
        doors.retain(|door| match work.only_if_locked {
            true => door.state() == DoorState::Locked,
            false => door.state() != state,
        });
        if doors.is_empty() {
            let hint = "`walls` shows how each stands.";
            return Err(Refusal::new(
                Reason::NothingToChange,
                format!("That door is already {is}."),
                hint,
            ));
        }
        for door in doors {
            self.author_can_work(&door, state)?;
            let did = match (door.state(), state) {
                (_, DoorState::Open) => "Opened",
                (_, DoorState::Locked) => "Locked",
                (DoorState::Locked, _) => "Unlocked",
                _ => "Closed",
            };
            let text = match door.name.as_str() {
                "" => format!("{did} door {}", door.id),
                name => format!("{did} the {name}"),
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
        let off = theirs.map(|(_, at)| distance(door, at));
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
