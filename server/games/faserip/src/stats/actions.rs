//! Whether a character can act now, and what several actions cost (FA-ACT-01 to FA-ACT-08, FA-R08).

use longbox_rules::{CharacterId, Reason, Refusal, forbidden};

use super::conditions;
use crate::Table;
use crate::model::turn::{self, Deed};
use crate::model::{columns, settings};
use crate::proto::{Column, Turn};

/// Why a character cannot now do a deed, with `actions` declared or 0.
pub fn objection(table: &Table, who: CharacterId, deed: Deed, actions: u32) -> Option<Refusal> {
    (conditions::check_is_up(table, who).err())
        .or_else(|| super::character::check_is_in_play(table, who).err())
        .or_else(|| table.is_standing_by(who).then(|| table.takes_no_turn(who)))
        .or_else(|| not_their_turn(table, who))
        .or_else(|| busy(table, who))
        .or_else(|| does_not_fit(table, deed, actions))
}

fn not_their_turn(table: &Table, who: CharacterId) -> Option<Refusal> {
    let fight = (table.game.fight.as_ref()).filter(|fight| fight.turn != Some(who))?;
    let name = table.name(who);
    if fight.gathering.is_some() {
        let message = "Nobody acts until initiative is gathered.";
        let hint =
            "`queue` keeps a line for their Turn, and the referee's `next` stops the waiting.";
        return Some(Refusal::new(Reason::NotYourTurn, message, hint).rule("FA-R31"));
    }
    let (message, hint) = match fight.number_of(who) {
        None => (
            format!("{name} has no place in the order."),
            "`initiative NAME` rolls for one.",
        ),
        Some(_) => (
            format!("It is not {name}'s Turn."),
            "`status` shows whose it is, and `next` moves it on.",
        ),
    };
    Some(Refusal::new(Reason::NotYourTurn, message, hint).rule("FA-INIT-03"))
}

fn busy(table: &Table, who: CharacterId) -> Option<Refusal> {
    let task = table.game.character(who).task()?;
    Some(forbidden(
        "FA-ACT-06",
        format!("{} is busy: {}.", table.name(who), task.name),
        "They can only dodge or block, unless they `abandon` it.",
    ))
}

fn does_not_fit(table: &Table, deed: Deed, actions: u32) -> Option<Refusal> {
    let (rule, message) = turn::after(table.game.fight.as_ref()?.used, deed, actions).1?;
    let hint = "`next` ends it. Another time, give --actions with the first.";
    Some(Refusal::new(Reason::CannotAfford, message, hint).rule(rule))
}

/// Shifts the column of the action just taken, for its place among several (FA-ACT-07, FA-ACT-08).
pub fn shift_for_haste(table: &Table, turn: Turn, is_power: bool, column: &mut Column) {
    if turn.planned > 1 && (is_power || !turn.talented) {
        let penalty = if table.settings.is_on(&settings::FLAT_ACTIONS) {
            turn.planned - 1
        } else {
            turn.taken
        };
        columns::shift(
            column,
            &format!("action {} of {}", turn.taken, turn.planned),
            -penalty.cast_signed(),
        );
    }
}
