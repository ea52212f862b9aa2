//! The referee's own modifiers, which end when the referee or the clock says.

use longbox_rules::{CharacterId, Hidden, Secrecy, Telling};

use crate::proto::{EffectEnded, EffectRevealed, EffectStarted};
use crate::{Checking, Table, text};

pub fn end(cx: &mut Checking, who: CharacterId, name: &str) {
    let ended = EffectEnded {
        character: who.0,
        name: name.to_owned(),
    };
    cx.record(ended, |table| {
        let telling = Telling::headline([who], format!("{}: {name} ends", table.name(who)));
        match table.game.character(who).effects.get(name) {
            Some(effect) if effect.hidden => telling.seen_by(Secrecy::Referee),
            _ => telling,
        }
    });
}

/// Those that only referees know of.
pub fn hidden(table: &Table) -> Vec<Hidden> {
    let all = (table.cast.iter()).flat_map(|found| table.game.character(found.id).effects.values());
    let hidden = all.filter(|effect| effect.hidden).map(|effect| {
        let (character, name) = (effect.character, effect.name.clone());
        let shown = EffectStarted {
            hidden: false,
            ..effect.clone()
        };
        Hidden {
            name: name.clone(),
            revealed: EffectRevealed { character, name }.into(),
            telling: text::effects::started(table, &shown),
        }
    });
    hidden.collect()
}
