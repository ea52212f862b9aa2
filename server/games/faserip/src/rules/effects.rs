//! The end of what lasts on a character: the referee's own shifts, and long tasks (FA-ACT-06).
//!
//! One that is timed ends by the clock at the latest, so none depends on anyone staying in the fight.

use longbox_rules::CharacterId;

use crate::proto::{Effect, EffectEnded};
use crate::stats::conditions;
use crate::text::effects::Ending;
use crate::{Checking, text};

pub fn end(cx: &mut Checking, who: CharacterId, name: &str, ending: Ending) {
    let ended = EffectEnded {
        character: who.0,
        name: name.to_owned(),
    };
    cx.record(ended, |table| {
        text::effects::ended(table, who, name, ending)
    });
}

/// Ends a character's task unfinished, if they have one.
pub fn forfeit_task(cx: &mut Checking, who: CharacterId) {
    if let Some(task) = cx.game.character(who).task().cloned() {
        end(cx, who, &task.name, Ending::Forfeited);
    }
}

/// Ends the effects whose time `is_up`. Any that the commit has no room for end when the clock next moves.
pub fn end_those(cx: &mut Checking, is_up: impl Fn(&Effect) -> bool) {
    for who in cx.cast.ids() {
        let running = cx.game.character(who).effects.values();
        for effect in Vec::from_iter(running.filter(|effect| is_up(effect)).cloned()) {
            if cx.is_full() {
                return;
            }
            let ending = if effect.task {
                Ending::Finished
            } else {
                Ending::Over
            };
            end(cx, who, &effect.name, ending);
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
