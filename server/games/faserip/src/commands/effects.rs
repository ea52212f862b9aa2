//! `effect start`, `effect end`, `task` and `abandon`: the referee's own shifts, and long tasks (FA-ACT-06).

use std::collections::BTreeMap;

use longbox_rules::verbs::shared::HIDDEN_THING;
use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, forbidden, names};

use super::{args, candidates};
use crate::model::MAX_EFFECTS;
use crate::model::time::TIME;
use crate::model::turn::Deed;
use crate::proto::{Effect, EffectStarted, EndEffect, StartEffect, StartTask};
use crate::rules::{actions, effects};
use crate::text::effects::Ending;
use crate::{Checking, Decision, Faserip, Table, text};

const fn rounds(label: &'static str, least: i64, most: i64) -> Arg<u32> {
    Arg::flag("rounds", "N", "How long it lasts, counting this Round")
        .between::<String>(label, least, most)
        .read_by(|_, word| TIME.read(word, ""))
}

const NEW_EFFECT: Arg = Arg::positional("effect", "EFFECT", "What it is called").phrase();
const ON: Arg = Arg::flag("on", "NAME", "Who it is on")
    .character()
    .required();
pub const SHIFT: Arg<i32> = args::shift_flag("shift", "To every roll that they make, as in -2cs");
const ROUNDS: Arg<u32> = rounds("The time", 1, TIME.longest as i64);
const UNTIL: Arg = Arg::flag("until", "NAME", "It ends as their next Turn begins").character();

pub const START: Verb = Verb {
    name: "effect start",
    arguments: &[NEW_EFFECT.parameter],
    flags: &[
        ON.parameter,
        SHIFT.parameter,
        ROUNDS.parameter,
        UNTIL.parameter,
        HIDDEN_THING.parameter,
    ],
    summary: "Put a shift of your own on someone, for a time or until it is ended",
    example: "effect start dazzled --on Brick --shift -2cs --rounds 3",
    reads: Reads::Command(|words| {
        let order = StartEffect {
            character: words.required(&ON)?,
            name: words.text(&NEW_EFFECT),
            shift: args::read_shifts(words, &SHIFT)?,
            rounds: words.value(&ROUNDS)?,
            until: words.text(&UNTIL),
            hidden: words.has(&HIDDEN_THING),
        };
        Ok(order.into())
    }),
};

impl GameCommand<Faserip> for StartEffect {
    type Plan<'a> = (CharacterId, Effect);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let shift = SHIFT.checked(self.shift)?;
        let (mut rounds, mut until_turn_of) = (self.rounds, 0);
        if !self.until.is_empty() {
            cx.fight_is_running()?;
            let timer = cx.character(&self.until)?;
            if self.rounds > 0 || cx.cast.is_hidden(timer) {
                return Err(Refusal::bad_value(
                    "An effect is timed by Rounds, or by the Turn of someone in view.",
                    "Give --rounds alone.",
                ));
            }
            // Their next Turn is in this Round or the next.
            (rounds, until_turn_of) = (2, timer.0);
        }
        let count = cx.game.character(who).all_effects().count() + 1;
        Refusal::unless_within("The number of effects", count, 1, MAX_EFFECTS)?;
        let effect = Effect {
            shift,
            hidden: self.hidden,
            until_turn_of,
            ..new_effect(cx, who, &self.name, rounds)?
        };
        check_name_is_free(cx, who, &effect)?;
        Ok((who, effect))
    }

    fn apply(&self, (who, effect): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        start(cx, who, &effect);
        Ok(())
    }
}

const WORKER: Arg = args::character("Who takes it on");
const TASK_NAME: Arg = Arg::positional("task", "TASK", "What they are doing").phrase();
const TASK_ROUNDS: Arg<u32> = rounds("The Rounds of a task", 2, 1000).required();
const FRAGILE: Arg<bool> = Arg::switch("fragile", "Even dodging or blocking forfeits it");

pub const TASK: Verb = Verb {
    name: "task",
    arguments: &[WORKER.parameter, TASK_NAME.parameter],
    flags: &[TASK_ROUNDS.parameter, FRAGILE.parameter],
    summary: "Start something that takes several Rounds, in which they can only dodge or block",
    example: "task Brick defusing the bomb --rounds 3",
    reads: Reads::Command(|words| {
        let order = StartTask {
            character: words.text(&WORKER),
            name: words.text(&TASK_NAME),
            rounds: words.required(&TASK_ROUNDS)?,
            fragile: words.has(&FRAGILE),
        };
        Ok(order.into())
    }),
};

impl GameCommand<Faserip> for StartTask {
    type Plan<'a> = (CharacterId, Effect);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        cx.fight_is_running()?;
        let rounds = TASK_ROUNDS.checked(self.rounds)?;
        cx.claim(who, |_, made| {
            made.helping(true, format_args!("it takes {rounds} Rounds"));
            made.hindering(self.fragile, "it is fragile");
        });
        actions::spend(cx, who, Deed::Whole, None)?;
        let task = Effect {
            task: true,
            fragile: self.fragile,
            ..new_effect(cx, who, &self.name, rounds)?
        };
        check_name_is_free(cx, who, &task)?;
        Ok((who, task))
    }

    fn apply(&self, (who, task): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        start(cx, who, &task);
        Ok(())
    }
}

/// An effect with a name and a time, if there is room for one. With 0 `rounds`, it lasts until it is ended.
pub fn new_effect(table: &Table, who: CharacterId, name: &str, rounds: u32) -> Decided<Effect> {
    let name = names::fold(&names::checked_name("effect", name)?);
    let count = table.game.character(who).effects.len() + 1;
    Refusal::unless_within("The number of effects", count, 1, MAX_EFFECTS)?;
    let rounds = (rounds > 0)
        .then(|| TIME.checked(rounds.into()))
        .transpose()?;
    let ends_at = rounds.map(|rounds| table.game.clock.saturating_add(rounds.into()));
    Ok(Effect {
        name,
        ends_at,
        ..Effect::default()
    })
}

/// What is started replaces its namesake. A task is its player's and an effect is the referee's, so
/// neither may replace the other.
pub fn check_name_is_free(table: &Table, who: CharacterId, new: &Effect) -> Decided {
    let mut running = table.game.character(who).effects.values();
    let clashes =
        |old: &&Effect| old.task != new.task && names::key(&old.name) == names::key(&new.name);
    running.find(clashes).map_or(Ok(()), |old| {
        let what = if old.task { "a task" } else { "an effect" };
        let message = format!(
            "{} already has {what} called `{}`.",
            table.name(who),
            old.name
        );
        Err(Refusal::new(
            Reason::NameTaken,
            message,
            "Call this something else.",
        ))
    })
}

pub fn start(cx: &mut Checking, who: CharacterId, effect: &Effect) {
    let started = EffectStarted {
        character: who.0,
        effect: Some(effect.clone()),
    };
    cx.record(started, |table| text::effects::started(table, who, effect));
}

const EFFECT: Arg = Arg::positional("effect", "EFFECT", "Which effect")
    .one_from(candidates::effects)
    .phrase();
pub const QUITTER: Arg = args::character("Who gives up").phrase();

pub const END: Verb = Verb {
    name: "effect end",
    arguments: &[EFFECT.parameter],
    flags: &[ON.parameter],
    summary: "End an effect early",
    example: "effect end dazzled --on Brick",
    reads: Reads::Command(|words| {
        let (character, name) = (words.required(&ON)?, words.text(&EFFECT));
        Ok(EndEffect { character, name }.into())
    }),
};

pub const ABANDON: Verb = Verb {
    name: "abandon",
    arguments: &[QUITTER.parameter],
    flags: &[],
    summary: "Give up a task",
    example: "abandon Brick",
    reads: Reads::Command(|words| {
        let (character, name) = (words.text(&QUITTER), String::new());
        Ok(EndEffect { character, name }.into())
    }),
};

impl GameCommand<Faserip> for EndEffect {
    /// Whose it is, and how it ends.
    type Plan<'a> = (CharacterId, Effect, Ending);

    /// A player can give up a task, but cannot end the referee's effects.
    fn issuer(&self) -> Issuer<'_> {
        match self.name.as_str() {
            "" => Issuer::PlayerOf(&self.character),
            _ => Issuer::Referee,
        }
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let character = cx.game.character(who);
        if !self.name.is_empty() {
            // Of two namesakes, the one in sight ends first.
            let running =
                BTreeMap::from_iter(character.hidden_effects.iter().chain(&character.effects));
            let effect = names::pick("effect", &self.name, running)?;
            return Ok((who, effect.clone(), Ending::Over));
        }
        let task = character.task().ok_or_else(|| {
            let message = format!("{} has no task in hand.", cx.name(who));
            forbidden("FA-ACT-06", message, "`task` starts one.")
        })?;
        Ok((who, task.clone(), Ending::Forfeited))
    }

    fn apply(&self, (who, effect, ending): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        effects::end(cx, who, &effect, ending);
        Ok(())
    }
}
