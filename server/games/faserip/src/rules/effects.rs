//! The end of what lasts on a character: the referee's own shifts, and long tasks (FA-ACT-06).
//!
//! One that is timed ends by the clock at the latest, so none depends on anyone staying in the fight.

use longbox_rules::{CharacterId, Hidden};

use crate::proto::{Effect, EffectEnded, EffectRevealed};
use crate::stats::conditions;
use crate::text::effects::Ending;
use crate::{Checking, Table, text};

pub fn end(cx: &mut Checking, who: CharacterId, effect: &Effect, ending: Ending) {
    let ended = EffectEnded {
        character: who.0,
        name: effect.name.clone(),
        hidden: effect.hidden,
    };
    cx.record(ended, |table| {
        text::effects::ended(table, who, effect, ending)
    });
}

/// Ends a character's task unfinished, if they have one.
pub fn forfeit_task(cx: &mut Checking, who: CharacterId) {
    if let Some(task) = cx.game.character(who).task().cloned() {
        end(cx, who, &task, Ending::Forfeited);
    }
}

/// Ends the effects whose time `is_up`. Any that the commit has no room for end when the clock next moves.
pub fn end_those(cx: &mut Checking, is_up: impl Fn(&Effect) -> bool) {
    for who in cx.cast.ids() {
        let running = cx.game.character(who).all_effects();
        for effect in Vec::from_iter(running.filter(|effect| is_up(effect)).cloned()) {
            if cx.is_full() {
                return;
            }
            let ending = if effect.task {
                Ending::Finished
            } else {
                Ending::Over
            };
            end(cx, who, &effect, ending);
        }
    }
}

/// Nobody who is down goes on with a task.
pub fn carry_on(cx: &mut Checking) {
    for who in cx.cast.ids() {
        if cx.game.character(who).task().is_some() && !conditions::is_up(cx, who) {
            forfeit_task(cx, who);
        }
    }
}

/// Those that only referees know of. One is left out while it would take the place of a task.
pub fn hidden(table: &Table) -> Vec<Hidden> {
    let hidden = table.cast.iter().flat_map(|found| {
        let (who, character) = (found.id, table.game.character(found.id));
        let is_free = move |it: &&Effect| character.task().is_none_or(|task| task.name != it.name);
        character
            .hidden_effects
            .values()
            .filter(is_free)
            .map(move |effect| {
                let (character, name) = (who.0, effect.name.clone());
                let shown = Effect {
                    hidden: false,
                    ..effect.clone()
                };
                Hidden {
                    name: name.clone(),
                    revealed: EffectRevealed { character, name }.into(),
                    telling: text::effects::started(table, who, &shown),
                }
            })
    });
    hidden.collect()
}
