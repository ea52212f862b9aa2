//! The effects that are on a character.

use longbox_rules::CharacterId;

use crate::model::Table;
use crate::model::career::FLEEING;
use crate::model::critical;
use crate::model::effect_key::{self, EffectKey};
use crate::model::stat_keys::STATS;
use crate::proto::{Effect, Stat};
use crate::stats::registry;

/// The effects on one character, or with `None` those on the scene.
pub fn on(table: &Table, bearer: Option<CharacterId>) -> impl Iterator<Item = &Effect> {
    let all = table.game.effects_on(bearer.map_or(0, |who| who.0));
    all.map(|(_, effect)| effect)
        .filter(|effect| !effect.memory)
}

/// Whether an effect is the one that a rule knows by `key`, and not a referee's of the same name.
pub fn is(effect: &Effect, key: EffectKey) -> bool {
    effect.name == key.name() && !is_the_referees(effect)
}

/// Whether `effect start` made it.
///
/// The log does not store who started an effect. Most of the rules' have a field that the referee cannot
/// fill in. The plain ones are listed, and a referee's effect that takes one of their names is marked.
pub fn is_the_referees(effect: &Effect) -> bool {
    effect.namesake || (effect_key::is_plain(effect) && !is_a_plain_key(&effect.name))
}

/// Whether some rule keeps a plain effect under this name.
pub fn is_a_plain_key(name: &str) -> bool {
    let of_powers = registry::POWERS
        .iter()
        .flat_map(|power| power.plain_effects);
    let mut keys = (critical::PLAIN_EFFECTS.iter().chain([&FLEEING])).chain(of_powers);
    keys.any(|key| key.name() == name)
}

pub fn key(stat: Stat) -> &'static str {
    STATS
        .iter()
        .find(|row| row.0 == stat)
        .map_or("", |row| row.1)
}
