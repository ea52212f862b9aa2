//! What a game must supply.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Choice, Condition};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::language::Verb;
use crate::rosters::Column;
use crate::{
    CharacterId, Decided, Decision, Offer, Prompt, Refusal, Setting, Sheet, Table, Tactics, Viewer,
    Vitals,
};

/// A game's rules. The implementing type is the game's state.
///
/// A game that opens no prompts needs none of the items that have defaults.
///
/// The state is cloned for every command, so keep each sheet behind an `Arc`.
pub trait Game: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What `--game` takes, such as `golden-heroes`.
    const ID: &'static str;
    /// The game's name for people.
    const TITLE: &'static str;
    /// Raise this when a command would be decided or worded differently, or the state changes shape
    /// or meaning. Audits excuse commits from older revisions, and older snapshots are ignored.
    const RULES_REVISION: u32;
    /// The campaign options.
    const SETTINGS: &'static [Setting];
    /// The name of every option that a prompt can offer, and what it means. Each is also a verb.
    const ANSWERS: &'static [(&'static str, &'static str)] = &[];
    /// How its characters are played when nobody plays them.
    const TACTICS: Tactics<Self>;
    /// The pages that it can write about a campaign. Each needs a verb that asks for it.
    const REPORTS: &'static [Report<Self>] = &[];

    /// The oneof of the game's commands.
    type Command;
    /// The oneof of the game's events.
    type Event;

    /// The game's part of the table language. A verb here replaces a shared one of the same name.
    fn verbs() -> Vec<&'static Verb>;
    /// The game's own command inside `action`, if it is one.
    fn command(action: &Action) -> Option<&Self::Command>;
    /// The game's own event inside `fact`, if it is one.
    fn event(fact: &Fact) -> Option<&Self::Event>;

    /// Who may give `command` besides the referee.
    fn issuer(command: &Self::Command) -> Issuer<'_>;
    /// Decides one of the game's own commands.
    fn decide(cx: &mut Decision<Self>, command: &Self::Command) -> Decided;
    /// Decides `fight start`. No fight is running.
    fn start_fight(cx: &mut Decision<Self>) -> Decided;
    /// Decides `next`. A fight is running.
    fn next(cx: &mut Decision<Self>) -> Decided;
    /// Decides `fight end`. A fight is running.
    fn end_fight(cx: &mut Decision<Self>) -> Decided;
    /// Decides `set`. `field` is in lower case, with hyphens for spaces.
    fn correct(cx: &mut Decision<Self>, who: CharacterId, field: &str, value: &str) -> Decided;
    /// Winds up whatever involves a character who is about to be removed.
    fn leave(_cx: &mut Decision<Self>, _who: CharacterId) -> Decided {
        Ok(())
    }

    /// The legal answers to an open prompt as things stand. It is asked after every command: a lone
    /// option is taken without asking, and a prompt with none is withdrawn.
    fn offer(_table: &Table<Self>, _prompt: &Prompt) -> Offer {
        Offer::default()
    }
    /// The rule that keeps a real option off a prompt, for a better refusal than the list of those
    /// on offer. The asker may see the addressee's sheet.
    fn why_not(_table: &Table<Self>, _prompt: &Prompt, _option: &str) -> Option<Refusal> {
        None
    }
    /// Acts on an answer, which is one of those offered. The prompt is already closed.
    fn answered(
        _cx: &mut Decision<Self>,
        _prompt: &Prompt,
        _option: &str,
        _arguments: &[String],
    ) -> Decided {
        Ok(())
    }
    /// Takes play as far as it can go without anyone's choice. Runs after every command and answer.
    fn carry_on(_cx: &mut Decision<Self>) -> Decided {
        Ok(())
    }

    /// Applies a fact. Never rolls, judges or panics, whatever the event holds.
    fn evolve(&mut self, event: &Self::Event);
    /// Drops a character who has been removed.
    fn forget(&mut self, who: CharacterId);

    /// The round of the fight; 0 outside one.
    fn round(&self) -> u32;
    /// Whether it is a character's turn. Several may have it at once.
    fn has_turn(table: &Table<Self>, who: CharacterId) -> bool;
    /// The state of the round, for showing.
    fn order(table: &Table<Self>) -> TurnOrder;
    /// A character's tracks and conditions.
    fn vitals(table: &Table<Self>, who: CharacterId, vitals: &mut Vitals);
    /// The rest of a character's sheet.
    fn sheet(table: &Table<Self>, who: CharacterId, sheet: &mut Sheet);
    /// The fields of [`sheet`](Self::sheet) that are [charted](Sheet::chart), and any neighbours that
    /// come cheap. It is read after most events, to find their changes.
    fn charted(_table: &Table<Self>, _who: CharacterId, _sheet: &mut Sheet) {}
    /// What a character can do now, answers to prompts aside. Every line must be accepted, and none
    /// may name a character outside `targets`, who are those the asker knows of. The list must not
    /// depend on a sheet that the asker may not see.
    fn choices(
        table: &Table<Self>,
        asker: &Viewer,
        who: CharacterId,
        targets: &[CharacterId],
    ) -> Vec<Choice>;
    /// The words that can stand for a placeholder in a verb's usage, such as `WEAPON`. Anyone may be
    /// shown them.
    fn keywords(_placeholder: &str) -> Vec<&'static str> {
        Vec::new()
    }

    /// What a roster can say of a character, besides the columns that every game has.
    fn columns() -> Vec<Column>;
    /// A character's cells in an exported roster, where they are not the sheet's fields of the same
    /// keys; `None` for one whom `add` could not make.
    fn cells(table: &Table<Self>, who: CharacterId) -> Option<Vec<(&'static str, String)>>;
}

/// Writes [`Game::command`] and [`Game::event`] for the game whose arm in `longbox.v1` has this name.
#[macro_export]
macro_rules! in_the_envelope {
    ($arm:ident) => {
        fn command(action: &longbox_proto::v1::command::Action) -> Option<&Self::Command> {
            match action {
                longbox_proto::v1::command::Action::$arm(command) => command.action.as_ref(),
                _ => None,
            }
        }

        fn event(fact: &longbox_proto::v1::event::Fact) -> Option<&Self::Event> {
            match fact {
                longbox_proto::v1::event::Fact::$arm(event) => event.fact.as_ref(),
                _ => None,
            }
        }
    };
}

/// A page about the campaign, laid out as a sheet is.
pub struct Report<G> {
    /// The verb that shows it.
    pub name: &'static str,
    /// Fills in the page about a subject, which may be empty, and gives its title. Every viewer is
    /// shown the page's fields, and only a referee its secrets.
    pub write: fn(&Table<G>, &Viewer, &str, &mut Sheet) -> Decided<String>,
}

/// Who may give a command besides the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Issuer<'a> {
    /// Nobody.
    Referee,
    /// The player of the character named.
    PlayerOf(&'a str),
    /// Any player.
    AnyPlayer,
}

/// The state of the round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TurnOrder {
    /// 0 outside a fight.
    pub round: u32,
    /// Where the round or the campaign stands. Everyone sees it, so it names no character.
    pub phase: String,
    /// Those in the fight, in order.
    pub places: Vec<Place>,
    /// Effects on the whole scene. Everyone sees them, so they name no character.
    pub effects: Vec<Condition>,
}

/// One character's place in the turn order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Who.
    pub character: CharacterId,
    /// It is their turn.
    pub acting: bool,
    /// Such as `3 frames left`; shown to those who may see their sheet.
    pub note: String,
}
