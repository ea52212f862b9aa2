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
use crate::model::ratings::RESOURCES;
use crate::proto::{Condition, Rating};
use crate::stats::career;

/// The heroes who are in play.
pub fn heroes(table: &Table) -> Vec<CharacterId> {
    let everyone = table.cast.iter().map(|found| found.id);
    everyone
        .filter(|&who| career::has_career(table, who) && table.game.character(who).draft.is_none())
        .collect()
}

/// The heroes whom a scenario can befall, in any scene or on the bench: not the dead, and nobody hidden
/// whom the players have yet to meet.
pub fn whole_team(table: &Table) -> Vec<CharacterId> {
    table.in_any_scene(|table| {
        let is_secret = |who| (table.cast.get(who)).is_some_and(|it| it.hidden && !it.met);
        let mut team = heroes(table);
        team.retain(|&who| !is_secret(who) && !table.game.character(who).is(Condition::Dead));
        team
    })
}

/// The living heroes who are in view in this scene.
pub fn team(table: &Table) -> Vec<CharacterId> {
    let is_hidden = |who| table.cast.get(who).is_some_and(|found| found.hidden);
    let mut team = heroes(table);
    team.retain(|&who| !is_hidden(who) && !table.game.character(who).is(Condition::Dead));
    team
}

/// The villains in play who develop, hidden or not.
pub fn villains(table: &Table) -> Vec<CharacterId> {
    let mut villains = Vec::from_iter(table.cast.iter().map(|found| found.id));
    villains.retain(|&who| {
        let villain = table.game.character(who);
        let is_in_play = villain.draft.is_none() && !villain.is(Condition::Dead);
        is_in_play && career::develops(table, who) && !career::has_career(table, who)
    });
    villains
}

/// `who`, if they have DUPs, projects and resources.
pub fn developing(table: &Table, who: CharacterId) -> Decided<CharacterId> {
    if career::develops(table, who) {
        return Ok(who);
    }
    Err(forbidden(
        "GH-CAMP-03",
        format!("{} has no DUPs or resources.", table.name(who)),
        "Name a superpowered hero who is nobody's follower; `setting villains-develop on` adds supervillains.",
    ))
}

/// `who`, if they have this rating. A villain has only the resource levels.
pub fn rated_on(table: &Table, who: CharacterId, rating: Rating) -> Decided<CharacterId> {
    if RESOURCES.contains(&rating) {
        developing(table, who)
    } else {
        hero(table, who)
    }
}

/// `who`, if they are rated.
pub fn hero(table: &Table, who: CharacterId) -> Decided<CharacterId> {
    if career::has_career(table, who) {
        return Ok(who);
    }
    Err(forbidden(
        "GH-CAMP-03",
        format!(
            "{} has no Public Status, Detective Points or Personal Status.",
            table.name(who)
        ),
        "Name a superpowered hero who is nobody's follower.",
    ))
}
