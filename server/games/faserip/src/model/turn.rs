//! What fits into a Turn (FA-ACT-01 to FA-ACT-08, FA-R08).

use crate::proto::Turn;

/// The most that can be declared for one Turn.
pub const MAX_ACTIONS: u32 = 16;

/// What a character wants to do with their Turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Dice,
    Automatic,
    ShortMove,
    /// Anything that takes all of it.
    Whole,
}

/// A rule's id, and what it says against a deed.
pub type Breach = (&'static str, &'static str);

/// The Turn after a deed, with `actions` declared or 0, and the rule that the deed breaks.
pub fn after(mut turn: Turn, deed: Deed, actions: u32) -> (Turn, Option<Breach>) {
    let counted = deed == Deed::Dice || (deed == Deed::Automatic && turn.automatic);
    let planned = if actions > 0 { actions } else { turn.planned };
    let broken = match deed {
        _ if turn.used_up => Some(("FA-ACT-03", "Their Turn is used up.")),
        _ if turn.taken > 0 && planned != turn.planned => Some((
            "FA-ACT-07",
            "The number of actions is declared before the first.",
        )),
        _ if counted && turn.taken >= planned.max(1) => Some((
            "FA-ACT-05",
            "They have taken every action that they declared.",
        )),
        Deed::ShortMove | Deed::Whole if turn.moved => Some((
            "FA-ACT-04",
            "A move comes before an attack or after it, and never both.",
        )),
        Deed::Whole if turn.taken > 0 => {
            Some(("FA-ACT-03", "That takes a whole Turn, and they have acted."))
        }
        Deed::ShortMove if turn.automatic || planned > 1 => Some((
            "FA-ACT-03",
            "A short move goes only with one simple attack.",
        )),
        _ if turn.moved && (deed == Deed::Automatic || planned > 1) => Some((
            "FA-ACT-03",
            "A short move goes only with one simple attack.",
        )),
        _ => None,
    };
    turn.planned = planned.max(counted.into());
    turn.taken += u32::from(counted);
    turn.automatic |= deed == Deed::Automatic;
    turn.moved |= deed == Deed::ShortMove;
    turn.used_up |= deed == Deed::Whole;
    (turn, broken)
}
