//! What is left to be done later: queued commands, and turns that are to end.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{CommandQueued, SeatRole, TurnMark};
use serde::{Deserialize, Serialize};

use crate::{Cast, CharacterId, Secrecy, Viewer};

/// A command that waits for a character's turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queued(pub Arc<CommandQueued>);

impl Queued {
    pub fn character(&self) -> CharacterId {
        CharacterId(self.0.character)
    }

    /// Whoever queued it, with the permissions that their seat has now.
    pub fn author(&self, cast: &Cast) -> Viewer {
        Viewer::of_seat(&self.0.seat.clone().unwrap_or_default(), cast)
    }

    /// A referee's line may name what the character's player does not know of.
    pub fn secrecy(&self) -> Secrecy {
        let mut seat = self.0.seat.iter();
        match seat.any(|it| it.role() == SeatRole::Referee || !it.refereed_scenes.is_empty()) {
            true => Secrecy::Referee,
            false => Secrecy::Player(self.character()),
        }
    }

    /// Its line, or for a typed call the kind of command.
    pub fn wording(&self) -> String {
        let action = self.0.command.as_ref().and_then(|it| it.action.as_ref());
        match (self.0.line.as_str(), action) {
            ("", Some(action)) => action.kind().replace('_', " "),
            (line, _) => line.to_owned(),
        }
    }

    fn is_from(&self, seat: u32) -> bool {
        self.0.seat.iter().any(|it| it.id == seat)
    }
}

/// Those of the whole cast, with at most one of each kind for a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queues {
    pub commands: Arc<BTreeMap<CharacterId, Queued>>,
    pub endings: BTreeMap<CharacterId, TurnMark>,
}

impl Queues {
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty() && self.endings.is_empty()
    }

    pub fn of(&self, who: CharacterId) -> Option<&Queued> {
        self.commands.get(&who)
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::CommandQueued(it) => {
                let queued = Queued(Arc::new(CommandQueued::clone(it)));
                self.edit().insert(queued.character(), queued);
            }
            Fact::QueueCleared(it) => drop(self.edit().remove(&CharacterId(it.character))),
            Fact::TurnEndAsked(it) => {
                let who = CharacterId(it.character);
                self.endings.remove(&who);
                self.endings.extend(it.turn.map(|turn| (who, turn)));
            }
            Fact::CharacterRemoved(it) => {
                self.edit().remove(&CharacterId(it.character));
                self.endings.remove(&CharacterId(it.character));
            }
            Fact::SeatRevoked(it) => self.edit().retain(|_, queued| !queued.is_from(it.seat)),
            Fact::SeatGranted(it) => {
                let id = it.seat.as_ref().map_or(0, |seat| seat.id);
                for queued in self.edit().values_mut().filter(|queued| queued.is_from(id)) {
                    Arc::make_mut(&mut queued.0).seat.clone_from(&it.seat);
                }
            }
            _ => {}
        }
    }

    fn edit(&mut self) -> &mut BTreeMap<CharacterId, Queued> {
        Arc::make_mut(&mut self.commands)
    }
}
