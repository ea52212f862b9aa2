//! A hero's life between fights: their ratings, their spare days, and what both bring about.

pub mod backgrounds;
pub mod dups;
pub mod projects;
pub mod rate;
pub mod ratings;
pub mod rewards;
pub mod status;

use longbox_rules::{CharacterId, Decided};

use crate::forbidden;
use crate::model::Table;
use crate::proto::Condition;
use crate::stats::career;

/// The heroes who are in play.
pub fn heroes(table: &Table) -> Vec<CharacterId> {
    let everyone = table.cast.iter().map(|found| found.id);
    everyone
        .filter(|&who| career::has_career(table, who) && table.game.character(who).draft.is_none())
        .collect()
}

/// The heroes in play whom a scenario can befall: not the dead, and nobody the players have yet to meet.
pub fn team(table: &Table) -> Vec<CharacterId> {
    let mut team = heroes(table);
    team.retain(|&who| {
        !table.cast.is_hidden(who) && !table.game.character(who).is(Condition::Dead)
    });
    team
}

/// `who`, if they are rated.
pub fn hero(table: &Table, who: CharacterId) -> Decided<CharacterId> {
    if career::has_career(table, who) {
        return Ok(who);
    }
    Err(forbidden(
        "GH-CAMP-03",
        format!("{} has no ratings or DUPs.", table.name(who)),
        "Name a superpowered hero who is nobody's follower.",
    ))
}
