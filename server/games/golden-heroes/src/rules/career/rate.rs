//! The referee's corrections of a rating (GH-CAMP-03).

use longbox_rules::{CharacterId, Refusal};

use super::backgrounds;
use crate::forbidden;
use crate::model::{Table, ratings};
use crate::proto::Rating;
use crate::rules::career::ratings::Change;
use crate::stats::{career, resources, status};

/// The highest Financial level that a hero starts on without a background (GH-CAMP-05).
const MODEST: f64 = 5.0;

/// The rule that a change breaks. Until a hero has played, the referee is setting where they start.
pub fn objection(table: &Table, who: CharacterId, change: &Change) -> Option<Refusal> {
    let (career, name) = (career::of(table, who), table.name(who));
    let rises = change.after > career.rating(change.rating);
    if ratings::RESOURCES.contains(&change.rating) {
        if let Err(untracked) = resources::are_tracked(table) {
            return Some(untracked);
        }
        if rises && career.has_played() && status::is_unsettled(career) {
            let status = status::PERSONAL.of(career);
            let message =
                format!("At a Personal Status of {status}, {name}'s resources cannot rise.");
            return Some(forbidden(
                "GH-CAMP-12",
                message,
                "Wait until it is 16 or more.",
            ));
        }
    }
    if !career::has_career(table, who) {
        return None;
    }
    let sheet = &table.game.character(who).sheet;
    match (change.rating, career.first_power_use) {
        (Rating::Financial, None) if change.after > MODEST && !backgrounds::bring_money(sheet) => {
            Some(forbidden(
                "GH-CAMP-05",
                format!(
                    "Without a background that brings money, {name} starts at Financial {MODEST} or less."
                ),
                "Give a lower level, or --force it.",
            ))
        }
        (Rating::PowerUse, Some(first)) if change.after < first => Some(forbidden(
            "GH-CAMP-09",
            format!("{name}'s Power Use never falls below the {first} that it started at."),
            "If they have lost the powers behind it, --force it.",
        )),
        _ => None,
    }
}
