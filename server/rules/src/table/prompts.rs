//! Choices that the rules are waiting for.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_proto::line;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{PromptOffered, PromptOption};
use serde::{Deserialize, Serialize};

use super::claims::WaitingClaims;
use super::queues::Queues;
use crate::{CharacterId, Secrecy};

/// A prompt's number, which is never reused within a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PromptId(pub u32);

/// An open prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// Its number.
    pub id: PromptId,
    /// Whose choice it is; `None` for the referee's own.
    pub character: Option<CharacterId>,
    /// What kind of choice, in the game's terms.
    pub topic: String,
    /// The game's number for the thing being decided.
    pub subject: u32,
    /// What was last offered; empty until the command that opened it ends.
    pub(crate) offered: Arc<PromptOffered>,
}

impl Prompt {
    /// Who sees the question and its options.
    pub(crate) fn secrecy(&self) -> Secrecy {
        self.character.map_or(Secrecy::Referee, Secrecy::Sheet)
    }
}

/// The first word of an option.
pub(crate) fn keyword(option: &PromptOption) -> &str {
    option.name.split(' ').next().unwrap_or_default()
}

/// The argument that an option comes with, if it is [filled in](crate::Offer::add_filled).
pub(crate) fn filled_in(option: &PromptOption) -> Option<String> {
    let (_, argument) = option.name.split_once(' ')?;
    line::split(argument).ok()?.pop()
}

/// One scene's open prompts and waiting claims, and the standing orders and queues of the whole cast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prompts {
    open: Vec<Prompt>,
    orders: Arc<BTreeMap<CharacterId, Vec<String>>>,
    last_id: u32,
    /// These share the prompts' numbers, and are kept apart so that they hold no game up.
    #[serde(default)]
    pub(crate) claims: WaitingClaims,
    #[serde(default)]
    pub(crate) queues: Queues,
}

impl Prompts {
    /// The open prompts, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Prompt> {
        self.open.iter()
    }

    /// The oldest open prompt on a topic and subject.
    #[inline]
    pub fn about(&self, topic: &str, subject: u32) -> Option<&Prompt> {
        self.iter()
            .find(|prompt| prompt.topic == topic && prompt.subject == subject)
    }

    /// A character's standing orders, best first.
    pub fn orders(&self, who: CharacterId) -> &[String] {
        self.orders.get(&who).map_or(&[], Vec::as_slice)
    }

    /// The number that the next prompt will have.
    pub fn next_id(&self) -> PromptId {
        PromptId(self.last_id.saturating_add(1))
    }

    pub(super) fn open(&self) -> &[Prompt] {
        &self.open
    }

    /// Exchanges the open prompts and the claims for another scene's.
    pub(super) fn swap(
        prompts: &mut Arc<Self>,
        open: &mut Vec<Prompt>,
        claims: &mut WaitingClaims,
    ) {
        if !prompts.open.is_empty() || !open.is_empty() {
            std::mem::swap(&mut Arc::make_mut(prompts).open, open);
        }
        if !prompts.claims.is_empty() || !claims.is_empty() {
            std::mem::swap(&mut Arc::make_mut(prompts).claims, claims);
        }
    }

    pub(crate) fn retire_id(&mut self, id: u32) {
        self.last_id = self.last_id.max(id);
    }

    pub(crate) fn evolve(&mut self, fact: &Fact) {
        self.claims.evolve(fact);
        self.queues.evolve(fact);
        match fact {
            Fact::PromptOpened(opened) if opened.held.is_some() => self.retire_id(opened.prompt),
            Fact::PromptOpened(opened) => {
                self.retire_id(opened.prompt);
                self.open.push(Prompt {
                    id: PromptId(opened.prompt),
                    character: (opened.character != 0).then_some(CharacterId(opened.character)),
                    topic: opened.topic.clone(),
                    subject: opened.subject,
                    offered: Arc::default(),
                });
            }
            Fact::PromptOffered(offered) => {
                if let Some(prompt) = self
                    .open
                    .iter_mut()
                    .find(|open| open.id.0 == offered.prompt)
                {
                    prompt.offered = Arc::new(offered.clone());
                }
            }
            Fact::PromptClosed(closed) => self.open.retain(|open| open.id.0 != closed.prompt),
            Fact::StandingOrdersGiven(given) => {
                Arc::make_mut(&mut self.orders)
                    .insert(CharacterId(given.character), given.options.clone());
            }
            Fact::CharacterRemoved(removed) => {
                Arc::make_mut(&mut self.orders).remove(&CharacterId(removed.character));
            }
            _ => {}
        }
    }
}
