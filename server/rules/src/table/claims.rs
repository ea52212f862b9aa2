//! Players' commands that wait for the referee to accept or deny their claims.

use std::sync::Arc;

use longbox_proto::v1::HeldCommand;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use serde::{Deserialize, Serialize};

use crate::{Cast, CharacterId, PromptId, Secrecy, Viewer};

/// The topic of a waiting claim's prompt.
pub(crate) const TOPIC: &str = "claim";

/// One command that waits, with all its claims.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaitingClaim {
    pub id: PromptId,
    pub held: Arc<HeldCommand>,
}

impl WaitingClaim {
    pub fn character(&self) -> CharacterId {
        CharacterId(self.held.character)
    }

    /// The name of the player's seat.
    pub fn claimant(&self) -> &str {
        self.held.seat.as_ref().map_or("", |seat| &seat.name)
    }

    pub fn action(&self) -> Option<&Action> {
        self.held.command.as_ref()?.action.as_ref()
    }

    /// Who sees what is claimed. Until it is played it is between the player and the referee.
    pub fn secrecy(&self) -> Secrecy {
        Secrecy::Player(self.character())
    }

    /// The player. It needs no seat to be held, since a fork or an import has none.
    pub fn author(&self, cast: &Cast) -> Viewer {
        Viewer::of_seat(&self.held.seat.clone().unwrap_or_default(), cast)
    }
}

/// Those of one scene: oldest first, and at most one for each character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaitingClaims(Vec<WaitingClaim>);

impl WaitingClaims {
    pub fn iter(&self) -> impl Iterator<Item = &WaitingClaim> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, who: CharacterId) -> Option<&WaitingClaim> {
        self.iter().find(|claim| claim.character() == who)
    }

    pub fn numbered(&self, id: u32) -> Option<&WaitingClaim> {
        self.iter().find(|claim| claim.id.0 == id)
    }

    pub fn evolve(&mut self, fact: &Fact) {
        let is_from = |claim: &WaitingClaim, id| claim.held.seat.iter().any(|seat| seat.id == id);
        match fact {
            Fact::PromptOpened(opened) => {
                self.0
                    .extend(opened.held.as_deref().map(|held| WaitingClaim {
                        id: PromptId(opened.prompt),
                        held: Arc::new(held.clone()),
                    }));
            }
            Fact::PromptClosed(closed) => self.0.retain(|claim| claim.id.0 != closed.prompt),
            Fact::SeatRevoked(revoked) => self.0.retain(|claim| !is_from(claim, revoked.seat)),
            // The command is to have the permissions that its seat has when it is accepted.
            Fact::SeatGranted(granted) => {
                let id = granted.seat.as_ref().map_or(0, |seat| seat.id);
                for claim in self.0.iter_mut().filter(|claim| is_from(claim, id)) {
                    Arc::make_mut(&mut claim.held)
                        .seat
                        .clone_from(&granted.seat);
                }
            }
            _ => {}
        }
    }
}
