//! A table's state, and the fold that is the only thing to change it.

mod audience;
mod board;
mod cast;
pub(crate) mod claims;
mod finding;
pub mod identity;
pub(crate) mod mentions;
mod prompts;
pub(crate) mod queues;
mod scenes;
pub(crate) mod settings;
mod staging;
mod timescale;

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_proto::v1::Event;
use longbox_proto::v1::event::Fact;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::audience::{Readers, Secrecy, Viewer};
pub(crate) use self::board::ends;
pub use self::board::{Board, Map, Piece};
pub use self::cast::{Cast, Character, CharacterId};
pub(crate) use self::cast::{MAX_CAST, MAX_CHARACTERS, MAX_COUNT};
pub use self::prompts::{Prompt, PromptId, Prompts};
pub(crate) use self::prompts::{filled_in, keyword};
pub use self::scenes::{Scene, SceneId, Scenes};
pub use self::settings::{DEADLINE, Setting, Settings, Takes};
use self::staging::Parked;
pub use self::staging::on_another_clock;
pub use self::timescale::Timescale;

/// What a roll's working calls the modifier of a hidden effect.
pub const UNEXPLAINED: &str = "circumstances";

/// A game's own state in one scene. It is cloned for every command, so keep each sheet behind an `Arc`.
pub trait GameState:
    Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// What `--game` takes, such as `golden-heroes`.
    const ID: &'static str;
    /// The game's name for people.
    const TITLE: &'static str;
    /// Raise this when a command would be decided or worded differently, or the state changes shape
    /// or meaning. Audits excuse commits from older revisions, and older snapshots are ignored.
    const RULES_REVISION: u32;
    /// The fields of its events that only explain a decision, by their full protobuf names. An audit
    /// does not report an older commit that differs in these alone.
    const WORDING: &'static [&'static str] = &[];
    /// The purposes of rolls that are logged as the victim's, though they are the blow's. When a blow is
    /// amended to fall on someone else, these dice go with it.
    const ROLLS_OF_THE_BLOW: &'static [&'static str] = &[];
    /// The campaign options.
    const SETTINGS: &'static [Setting];

    /// The oneof of the game's events.
    type Event;

    /// The game's own event inside `fact`, if it is one. [`events!`](crate::events) writes this.
    fn event(fact: &Fact) -> Option<&Self::Event>;
    /// Applies a fact. Never rolls, judges or panics, whatever the event holds.
    fn evolve(&mut self, event: &Self::Event);
    /// Drops a character who has been removed, or has gone to another scene.
    fn forget(&mut self, who: CharacterId);
    /// Gives another scene all that a character carries: sheet, wounds, pools and their own effects.
    /// That scene has its own clock, so whatever is timed keeps the time that it has left.
    fn hand_over(&self, who: CharacterId, to: &mut Self);
    /// Copies all that belongs to the campaign, such as the calendar and the numbers given out, from the
    /// scene that was played in last.
    fn follow_campaign(&mut self, latest: &Self);
    /// Whether a fact changes characters wherever they are, and so is applied in every scene.
    fn is_for_every_scene(_event: &Self::Event) -> bool {
        false
    }
    /// The scene without its hidden objects and effects, if it has any. Players' views are drawn from that.
    fn without_hidden(&self) -> Option<Self> {
        None
    }
    /// Follows a change to the settings, for a game that caches what it works out from them.
    fn settings_changed(&mut self) {}

    /// The round of the fight; 0 outside one.
    fn round(&self) -> u32;
    /// Which part of the round it is, in a game where a character can have several turns in one.
    fn part_of_round(&self) -> u32 {
        0
    }
}

/// Writes [`GameState::event`] for the game whose arm in `longbox.v1` has this name.
#[macro_export]
macro_rules! events {
    ($arm:ident) => {
        fn event(fact: &longbox_proto::v1::event::Fact) -> Option<&Self::Event> {
            match fact {
                longbox_proto::v1::event::Fact::$arm(event) => event.fact.as_ref(),
                _ => None,
            }
        }
    };
}

/// Everything that commands are decided against, as seen from one scene. Cheap to clone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table<G> {
    /// Who is here.
    pub cast: Arc<Cast>,
    /// The choices being waited for.
    pub prompts: Arc<Prompts>,
    /// The campaign's options.
    pub settings: Arc<Settings>,
    /// The game's own state.
    pub game: G,
    /// The map, and the places on it.
    pub board: Board,
    /// Every scene's name.
    pub scenes: Arc<Scenes>,
    parked: Arc<BTreeMap<SceneId, Arc<Parked<G>>>>,
}

impl<G: GameState> Table<G> {
    /// A character's name, for an event's text.
    pub fn name(&self, who: CharacterId) -> &str {
        self.cast.name(who)
    }

    /// The readers of something that happens here. In a private scene that is no character's player,
    /// since even what concerns one alone can tell of the place, or of who else is there.
    pub(crate) fn witnesses(&self, secrecy: Secrecy, about: &[CharacterId]) -> Readers {
        let is_private = self.scenes.get(self.scene()).is_some_and(|it| it.private);
        match secrecy {
            Secrecy::Seat(_) | Secrecy::HeadReferee => self.readers(secrecy, about),
            _ if is_private => self.readers(Secrecy::Referee, about),
            _ => self.readers(secrecy, about),
        }
    }

    pub(crate) fn readers(&self, secrecy: Secrecy, about: &[CharacterId]) -> Readers {
        let is_offstage = about.is_empty() && !self.scenes.is_open(self.scene());
        let secrecy = match secrecy {
            Secrecy::HeadReferee => return Readers::referees(),
            Secrecy::Seat(_) => secrecy,
            _ if is_offstage => Secrecy::Referee,
            _ => secrecy,
        };
        let open_table = self.settings.is_on(&settings::OPEN_TABLE);
        let readers = secrecy.readers(about, &self.cast, open_table);
        let is_elsewhere = |&who: &CharacterId| {
            (self.cast.anywhere(who)).is_some_and(|it| it.scene != self.scene())
        };
        match about.iter().any(is_elsewhere) {
            true => readers,
            false => readers.and_referees_of(self.scene()),
        }
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        if let Some(fact) = &event.fact {
            self.go_to(SceneId(event.scene_id));
            // A reveal outlasts the undoing of its scene, and must not fall on another.
            if self.scene().0 == event.scene_id || G::event(fact).is_none() {
                self.apply_fact(fact);
            }
        }
    }

    pub(crate) fn apply_fact(&mut self, fact: &Fact) {
        match fact {
            Fact::CharacterAdded(_)
            | Fact::CharacterAppeared(_)
            | Fact::CharacterHidden(_)
            | Fact::BystanderSet(_)
            | Fact::PortraitSet(_)
            | Fact::CharacterChanged(_)
            | Fact::SheetNotesWritten(_) => {
                Arc::make_mut(&mut self.cast).evolve(fact);
            }
            Fact::CharacterRemoved(removed) => {
                Arc::make_mut(&mut self.cast).evolve(fact);
                Arc::make_mut(&mut self.prompts).evolve(fact);
                self.game.forget(CharacterId(removed.character));
                self.board.forget(CharacterId(removed.character).into());
            }
            Fact::Map(event) => self.board.evolve(event),
            Fact::PromptOpened(_)
            | Fact::PromptOffered(_)
            | Fact::PromptClosed(_)
            | Fact::CommandQueued(_)
            | Fact::QueueCleared(_)
            | Fact::TurnEndAsked(_)
            | Fact::StandingOrdersGiven(_) => Arc::make_mut(&mut self.prompts).evolve(fact),
            Fact::SeatGranted(_) | Fact::SeatRevoked(_) => {
                Arc::make_mut(&mut self.prompts).queues.evolve(fact);
                self.reseat_claims(fact);
            }
            Fact::SettingChanged(changed) => {
                Arc::make_mut(&mut self.settings).change(&changed.key, &changed.after);
                self.settings_changed();
            }
            Fact::SceneCreated(_)
            | Fact::SceneOpened(_)
            | Fact::SceneClosed(_)
            | Fact::SceneUsed(_)
            | Fact::CharacterSent(_) => self.restage(fact),
            _ => {
                if let Some(event) = G::event(fact) {
                    self.evolve_game(event);
                }
            }
        }
    }

    /// Passes over an undone event. Its ids stay used, so that a stale answer or an old audience
    /// can never come to mean someone else.
    pub(crate) fn skip(&mut self, event: &Event) {
        match &event.fact {
            Some(Fact::CharacterAdded(added)) => {
                Arc::make_mut(&mut self.cast).never_arrived(added, SceneId(event.scene_id));
            }
            Some(Fact::PromptOpened(opened)) => {
                Arc::make_mut(&mut self.prompts).retire_id(opened.prompt);
            }
            Some(Fact::SceneCreated(created)) => {
                Arc::make_mut(&mut self.scenes).retire_id(created.scene);
            }
            _ => {}
        }
    }
}
