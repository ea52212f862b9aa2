//! The effects that are on a character.

use longbox_rules::CharacterId;

use crate::model::Table;
use crate::model::stat_keys::STATS;
use crate::proto::{Effect, Stat};

/// The effects on one character, or with `None` those on the scene.
pub fn on(table: &Table, bearer: Option<CharacterId>) -> impl Iterator<Item = &Effect> {
    let all = table.game.effects_on(bearer.map_or(0, |who| who.0));
    all.map(|(_, effect)| effect)
        .filter(|effect| !effect.memory)
}

pub fn key(stat: Stat) -> &'static str {
    STATS
        .iter()
        .find(|row| row.0 == stat)
        .map_or("", |row| row.1)
}
