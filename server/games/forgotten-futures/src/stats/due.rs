//! What the clock brings about next.

use longbox_rules::CharacterId;

use super::wounds;
use crate::Table;

/// Something that the clock is to bring about for a character.
pub enum Due {
    EffectEnds(String),
    Exposure(String),
    ComesRound,
    Recovery(u32),
    Project(String),
}

/// The earliest of all that is due; of several at once, that of whoever was added first.
pub fn next(table: &Table) -> Option<(u64, CharacterId, Due)> {
    let everyone = table
        .cast
        .iter()
        .map(|found| (found.id, table.game.character(found.id)));
    let living = everyone.filter(|(_, character)| !character.health.dead);
    let all = living.flat_map(|(who, character)| {
        let effects = (character.effects.values())
            .filter_map(|it| Some((it.ends_at?, Due::EffectEnds(it.name.clone()))));
        let exposures =
            (character.exposures.values()).map(|it| (it.due, Due::Exposure(it.kind.clone())));
        let waking = character
            .health
            .knocked_out_until
            .map(|time| (time, Due::ComesRound));
        let wounds = (character.health.wounds.iter())
            .filter_map(|it| Some((wounds::due(table, it)?, Due::Recovery(it.id))));
        let projects =
            (character.projects.iter()).map(|(title, it)| (it.due, Due::Project(title.clone())));
        let own = effects
            .chain(exposures)
            .chain(waking)
            .chain(wounds)
            .chain(projects);
        own.map(move |(time, due)| (time, who, due))
    });
    all.min_by_key(|(time, ..)| *time)
}
