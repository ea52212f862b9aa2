//! A game and its table, for code that must not know which game it is.

mod any_table;
mod erasing;

use longbox_proto::v1::{self, Command};

use crate::decide::is_campaign_wide;
use crate::table::settings::{self, Setting};
use crate::verbs::Language;
use crate::{Game, Table};

pub use any_table::AnyTable;

/// A game, as the server registers it.
pub struct Ruleset {
    /// What `--game` takes.
    pub id: &'static str,
    /// The game's name for people.
    pub title: &'static str,
    /// See [`GameState::RULES_REVISION`](crate::GameState::RULES_REVISION).
    pub rules_revision: u32,
    /// See [`GameState::WORDING`](crate::GameState::WORDING).
    pub wording: &'static [&'static str],
    /// See [`GameState::ROLLS_OF_THE_BLOW`](crate::GameState::ROLLS_OF_THE_BLOW).
    pub rolls_of_the_blow: &'static [&'static str],
    /// The table language, with the game's verbs.
    pub language: Language,
    /// The side of a square on its maps, in hundredths of its unit.
    pub square: u32,
    /// See [`Tactics::summary`](crate::Tactics::summary).
    pub tactics: &'static str,
    /// Whether a command concerns the whole campaign, whichever scene it is given in.
    pub is_campaign_wide: fn(&Command) -> bool,
    /// See [`Game::without_entered_dice`].
    pub without_entered_dice: fn(&mut v1::command::Action),
    /// See [`Game::beat`].
    pub beat: crate::beats::Reader,
    own_settings: &'static [Setting],
    empty: fn() -> Box<dyn AnyTable>,
    restore: fn(&[u8]) -> Option<Box<dyn AnyTable>>,
}

impl Ruleset {
    /// The rules of `G`.
    pub fn of<G: Game>() -> Self {
        Self {
            id: G::ID,
            title: G::TITLE,
            rules_revision: G::RULES_REVISION,
            wording: G::WORDING,
            rolls_of_the_blow: G::ROLLS_OF_THE_BLOW,
            language: Language::new(G::TITLE, G::VERBS, G::ANSWERS, G::GUIDE),
            square: crate::points::stored_length(G::MEASURES.square).unsigned_abs(),
            tactics: G::TACTICS.summary,
            is_campaign_wide: is_campaign_wide::<G>,
            without_entered_dice: G::without_entered_dice,
            beat: G::beat,
            own_settings: G::SETTINGS,
            empty: || Box::new(Table::<G>::default()),
            restore: |bytes| Some(Box::new(rmp_serde::from_slice::<Table<G>>(bytes).ok()?)),
        }
    }

    /// Tells each game of the others' verbs, so that one typed in the wrong campaign is refused as such.
    pub fn introduce(games: &mut [Self]) {
        let all: Vec<_> = games
            .iter()
            .flat_map(|game| game.language.first_words())
            .collect();
        for game in games {
            game.language.learn_of(&all);
        }
    }

    /// The options that a campaign of this game has: those of every game, and then its own.
    pub fn settings(&self) -> [&'static [Setting]; 2] {
        [settings::SHARED, self.own_settings]
    }

    /// A table that nothing has happened at.
    pub fn empty_table(&self) -> Box<dyn AnyTable> {
        (self.empty)()
    }

    /// The table that [`AnyTable::snapshot`] saved, if it still decodes.
    pub fn restore_table(&self, snapshot: &[u8]) -> Option<Box<dyn AnyTable>> {
        (self.restore)(snapshot)
    }
}
