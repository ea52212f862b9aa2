//! A hero's life between fights: their ratings, their spare days, and what both bring about.

pub mod backgrounds;
pub mod bounty;
pub mod dups;
pub mod projects;
pub mod rate;
pub mod ratings;
mod record;
pub mod repute;
pub mod resources;
pub mod rewards;
pub mod standing;
pub mod view;

use longbox_rules::{CharacterId, Decided};

pub use record::{Career, Project, subject_of};

use crate::character::side_of;
use crate::proto::{Condition, Side};
use crate::{Table, forbidden};

pub fn of(table: &Table, who: CharacterId) -> &Career {
    &table.game.character(who).career
}

/// Whether a character is rated: one of the heroes' own superpowered, and nobody's follower.
pub fn has_career(table: &Table, who: CharacterId) -> bool {
    side_of(table, who) == Side::Heroes
        && table.game.character(who).sheet.superpowered
        && table
            .roster
            .get(who)
            .is_some_and(|found| found.master.is_none())
}

/// The heroes who are in play.
pub fn heroes(table: &Table) -> Vec<CharacterId> {
    let everyone = table.roster.iter().map(|found| found.id);
    everyone
        .filter(|&who| has_career(table, who) && table.game.character(who).draft.is_none())
        .collect()
}

/// The heroes in play whom a scenario can befall: not the dead, and nobody the players have yet to meet.
pub fn team(table: &Table) -> Vec<CharacterId> {
    let mut team = heroes(table);
    team.retain(|&who| {
        !table.roster.is_hidden(who) && !table.game.character(who).is(Condition::Dead)
    });
    team
}

/// `who`, if they are rated.
pub fn hero(table: &Table, who: CharacterId) -> Decided<CharacterId> {
    if has_career(table, who) {
        return Ok(who);
    }
    Err(forbidden(
        "GH-CAMP-03",
        format!("{} has no ratings or DUPs.", table.name(who)),
        "Name a superpowered hero who is nobody's follower.",
    ))
}
