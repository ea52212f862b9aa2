//! What one seat is shown of a table, in terms that are the same for every game.

mod brief;
mod candidates;
mod choices;
mod claims;
mod completing;
mod fields;
mod forms;
mod map;
mod measuring;
mod overview;
mod sheets;
mod staging;
mod waits;
mod worksheet;

use longbox_geometry::Body;
use longbox_proto::v1::Condition;

pub use self::brief::Brief;
pub(crate) use self::claims::as_option;
pub(crate) use self::completing::complete;
pub use self::fields::{Extent, field_value, field_values, find_field};
pub(crate) use self::forms::Sight;
pub use self::forms::{Sheet, Vitals};
pub(crate) use self::map::{disguised, kind_in_words, walls_known_to};
pub use self::measuring::{Measures, Object};
pub use self::waits::Wait;
pub use self::worksheet::{
    Describing, Input, InputKind, Part, Progress, Purpose, Row, Step, Worksheet, Worksheets,
};
use crate::verbs::Choice;
use crate::{CharacterId, Decided, GameState, Offer, Prompt, Table, Viewer};

/// What a game says of its state. It writes everything down, and the forms keep what may be seen.
pub trait GameViews: GameState {
    /// The name of every option that a prompt can offer, and what it means. Each is also a verb.
    const ANSWERS: &'static [(&'static str, &'static str)] = &[];
    /// The pages that it can write about a campaign. Each needs a verb that asks for it.
    const REPORTS: &'static [Report<Self>] = &[];
    /// Its screens for making a character, for the time between fights and for a sheet.
    const WORKSHEETS: Worksheets<Self> = Worksheets::NONE;
    /// Its unit of length on a map.
    const MEASURES: Measures = Measures::METRES;

    /// How large a character is on a map. Everyone can see that, so it must rest on no secret.
    fn body(_table: &Table<Self>, _who: CharacterId) -> Body {
        Self::MEASURES.person
    }
    /// The things in the scene that can be placed on a map.
    fn objects(_table: &Table<Self>) -> Vec<Object> {
        Vec::new()
    }

    /// Whether it is a character's turn. Several may have it at once.
    fn has_turn(table: &Table<Self>, who: CharacterId) -> bool;
    /// Whether a character may act now, as some may before their turn.
    fn may_act(table: &Table<Self>, who: CharacterId) -> bool {
        Self::has_turn(table, who)
    }
    /// The state of the round, for showing.
    fn order(table: &Table<Self>) -> TurnOrder;
    /// A character's tracks and conditions.
    fn vitals(table: &Table<Self>, who: CharacterId, vitals: &mut Vitals);
    /// The rest of a character's sheet.
    fn sheet(table: &Table<Self>, who: CharacterId, sheet: &mut Sheet);
    /// Sums up a sheet for someone who may see it. Each section that it leaves becomes one line.
    fn brief(_table: &Table<Self>, _who: CharacterId, _brief: &mut Brief) {}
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
    /// Fills in the legal answers to an open prompt as things stand. It is asked after every command:
    /// a lone option is taken without asking, and a prompt with none is withdrawn.
    fn offer(_table: &Table<Self>, _prompt: &Prompt, _offer: &mut Offer) {}
}

/// A page about the campaign, laid out as a sheet is.
pub struct Report<G> {
    /// The verb that shows it.
    pub name: &'static str,
    /// Fills in the page about a subject, which may be empty, and gives its title. Every viewer is
    /// shown the page's fields, and only a referee its secrets.
    pub write: fn(&Table<G>, &Viewer, &str, &mut Sheet) -> Decided<String>,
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
