//! What a scene is waiting for. For how long is not the rules' affair.

use longbox_proto::v1;
use serde::{Deserialize, Serialize};

use crate::{CharacterId, GameViews, PromptId, Table};

/// Something that play cannot go on without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Wait {
    /// A character's answer to a prompt, or with `None` the referee's.
    Answer(PromptId, Option<CharacterId>),
    /// The referee's verdict on a claim.
    Verdict(PromptId),
    /// A character's turn in a round, or with `None` the referee's `next`.
    Turn(u32, Option<CharacterId>),
}

impl Wait {
    /// Who is waited for; `None` for the referee.
    pub fn character(self) -> Option<CharacterId> {
        match self {
            Self::Answer(_, who) | Self::Turn(_, who) => who,
            Self::Verdict(_) => None,
        }
    }

    /// Its prompt, unless it is a turn.
    pub fn prompt(self) -> Option<PromptId> {
        match self {
            Self::Answer(id, _) | Self::Verdict(id) => Some(id),
            Self::Turn(..) => None,
        }
    }
}

impl From<Wait> for v1::Awaited {
    fn from(wait: Wait) -> Self {
        Self {
            prompt: wait.prompt().map_or(0, |id| id.0),
            character: wait.character().map_or(0, |who| who.0),
        }
    }
}

impl<G: GameViews> Table<G> {
    /// In order. No turn is waited for while a prompt is open, and no character whose claim is with the referee.
    pub(crate) fn waits(&self) -> Vec<Wait> {
        let (prompts, round) = (&self.prompts, self.game.round());
        let mut waits = Vec::from_iter(prompts.iter().map(|it| Wait::Answer(it.id, it.character)));
        if waits.is_empty() && round > 0 {
            waits.extend(self.acting().map(|who| Wait::Turn(round, Some(who))));
            if waits.is_empty() {
                waits.push(Wait::Turn(round, None));
            }
        }
        waits.retain(|wait| (wait.character()).is_none_or(|who| prompts.claims.of(who).is_none()));
        waits.extend(prompts.claims.iter().map(|claim| Wait::Verdict(claim.id)));
        waits.sort_unstable();
        waits
    }
}
