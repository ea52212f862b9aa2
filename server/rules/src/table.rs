//! A table's state, and the fold that is the only thing to change it.

use std::sync::Arc;

use longbox_proto::v1::Event;
use longbox_proto::v1::event::Fact;
use serde::{Deserialize, Serialize};

use crate::{CharacterId, Game, Prompts, Readers, Roster, Secrecy, Settings, settings};

/// Everything that commands are decided against. Cheap to clone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table<G> {
    /// Who is here.
    pub roster: Arc<Roster>,
    /// The choices being waited for.
    pub prompts: Arc<Prompts>,
    /// The campaign's options.
    pub settings: Arc<Settings>,
    /// The game's own state.
    pub game: G,
}

impl<G: Game> Table<G> {
    /// A character's name, for an event's text.
    pub fn name(&self, who: CharacterId) -> &str {
        self.roster.name(who)
    }

    /// Those whose turn it is.
    pub(crate) fn acting(&self) -> impl Iterator<Item = CharacterId> {
        self.roster
            .iter()
            .map(|found| found.id)
            .filter(|&who| G::has_turn(self, who))
    }

    pub(crate) fn readers(&self, secrecy: Secrecy, about: &[CharacterId]) -> Readers {
        secrecy.readers(
            about,
            &self.roster,
            self.settings.is_on(&settings::OPEN_TABLE),
        )
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        if let Some(fact) = &event.fact {
            self.apply_fact(fact);
        }
    }

    pub(crate) fn apply_fact(&mut self, fact: &Fact) {
        match fact {
            Fact::CharacterAdded(_)
            | Fact::CharacterAppeared(_)
            | Fact::CharacterChanged(_)
            | Fact::SheetNotesWritten(_) => {
                Arc::make_mut(&mut self.roster).evolve(fact);
            }
            Fact::CharacterRemoved(removed) => {
                Arc::make_mut(&mut self.roster).evolve(fact);
                Arc::make_mut(&mut self.prompts).evolve(fact);
                self.game.forget(CharacterId(removed.character));
            }
            Fact::PromptOpened(_)
            | Fact::PromptOffered(_)
            | Fact::PromptClosed(_)
            | Fact::StandingOrdersGiven(_) => Arc::make_mut(&mut self.prompts).evolve(fact),
            Fact::SettingChanged(changed) => {
                Arc::make_mut(&mut self.settings).change(&changed.key, &changed.after);
            }
            _ => {
                if let Some(event) = G::event(fact) {
                    self.game.evolve(event);
                }
            }
        }
    }

    /// Passes over an undone event. Its ids stay used, so that a stale answer or an old audience
    /// can never come to mean someone else.
    pub(crate) fn skip(&mut self, event: &Event) {
        match &event.fact {
            Some(Fact::CharacterAdded(added)) => {
                Arc::make_mut(&mut self.roster).never_arrived(added);
            }
            Some(Fact::PromptOpened(opened)) => {
                Arc::make_mut(&mut self.prompts).retire_id(opened.prompt);
            }
            _ => {}
        }
    }
}
