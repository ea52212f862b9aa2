//! What every longbox game shares. Nothing here does I/O or reads a clock.
//!
//! Each folder imports only those above it:
//!
//! | Folder | Holds | A game supplies |
//! |---|---|---|
//! | `input` | Checking what people type, and refusing it | |
//! | `table` | The state, who is in it, and who may see what | [`GameState`] |
//! | [`verbs`] | The table language | Its [`Verb`](verbs::Verb)s |
//! | `narrate` | The words that go with facts and offers | |
//! | `view` | What one seat is shown | [`GameViews`] |
//! | [`import`] | Rosters and character files | Its [`Column`](import::Column)s |
//! | `decide` | Checking a command, rolling for it and recording its events | [`Game`], and a [`GameCommand`] for each command |
//! | [`odds`] | Playing on a copy of the table | |
//! | `ruleset` | All that with the game's type erased, for the server | |

mod decide;
pub mod import;
mod input;
mod narrate;
pub mod odds;
mod ruleset;
mod table;
pub mod verbs;
mod view;

pub use decide::{
    AnyCommand, Arrival, Checking, Claims, Decision, Dice, Enrolment, Fate, Game, GameCommand,
    Goal, Going, Hidden, Issuer, MAX_WALLS, Packing, Reach, Scope, ScratchDice, Tactics, Throw,
};
pub use input::points;
pub use input::{
    Amount, Checkpoint, Correction, Decided, Items, Reason, Refusal, forbidden, names,
};
pub use longbox_geometry as geometry;
pub use narrate::{Offer, Sum, Telling, Told, beats, story};
pub use ruleset::{AnyTable, Ruleset};
pub use table::{
    Board, Cast, Character, CharacterId, DEADLINE, GameState, Map, Piece, Prompt, PromptId,
    Prompts, Readers, Scene, SceneId, Scenes, Secrecy, Setting, Settings, Table, Takes, Timescale,
    UNEXPLAINED, Viewer, identity, on_another_clock,
};
pub use view::{
    Brief, Describing, Extent, GameViews, Input, InputKind, Measures, Object, Part, Place,
    Progress, Purpose, Report, Row, Sheet, Step, TurnOrder, Vitals, Wait, Worksheet, Worksheets,
    field_value, field_values, find_field,
};
