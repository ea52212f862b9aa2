//! The `effect start` and `effect end` commands.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Reason, Refusal, names};

use crate::model::{Decision, character};
use crate::proto::{Effect, EndEffect, StartEffect};
use crate::rules::effects::command::{self, MAX_MODIFIERS};
use crate::rules::effects::{end_those, start};
use crate::rules::time::clock;
use crate::stats::{effects, powers};

/// With these limits, no sum of modifiers can overflow.
const MAX_EFFECTS: usize = 1000;

const ON: Flag = Flag::value("on", "NAME", "Who is under it; without this, everyone");

pub const START: Verb = Verb {
    name: "effect start",
    takes: "LABEL...",
    flags: &[
        ON,
        Flag::value("from", "NAME", "Who caused it"),
        Flag::value("modifier", "STAT:N...", "Add N to a stat, as in strike:-2"),
        Flag::value("disable", "POWER...", "Stop a power from working"),
        Flag::value("rounds", "N", "How long it lasts, counting this Round"),
    ],
    summary: "Change someone's figures, or everyone's, for a time",
    example: "effect start dazzled --on Stalker --modifier strike:-2 --rounds 3",
    reads: Reads::Command(read_start),
};

pub const END: Verb = Verb {
    name: "effect end",
    takes: "LABEL...",
    flags: &[ON],
    summary: "End an effect now",
    example: "effect end dazzled --on Stalker",
    reads: Reads::Command(|words| {
        let (name, character) = (words.rest(0), words.text("on"));
        Ok(EndEffect { name, character }.into())
    }),
};

fn read_start(words: &Words) -> Decided<Action> {
    let order = StartEffect {
        name: words.rest(0),
        character: words.text("on"),
        source: words.text("from"),
        modifiers: command::read_modifiers(words, words.list("modifier"))?,
        disabled_powers: words.list("disable"),
        rounds: words.number("rounds")?,
    };
    Ok(order.into())
}

pub fn decide_start(cx: &mut Decision, order: &StartEffect) -> Decided {
    if cx.game.effects.len() >= MAX_EFFECTS {
        let message = format!("At most {MAX_EFFECTS} effects can run at once.");
        let hint = "`effect end` those that no longer matter.";
        return Err(Refusal::new(Reason::LimitExceeded, message, hint));
    }
    let name = names::checked_name("effect", &order.name)?;
    let count = order.modifiers.len() + order.disabled_powers.len();
    Refusal::unless_within("The number of changes", count, 0, MAX_MODIFIERS)?;
    let rounds = order.rounds.map(clock::checked_rounds).transpose()?;
    let effect = Effect {
        character: id_or_nobody(cx, &order.character)?,
        source: id_or_nobody(cx, &order.source)?,
        modifiers: command::checked_modifiers(&name, &order.modifiers)?,
        disabled_powers: (order.disabled_powers.iter())
            .map(|key| Ok(powers::choose(key)?.key.to_owned()))
            .collect::<Decided<_>>()?,
        ends_at: rounds.map(|rounds| clock::after(cx, rounds)),
        name,
        ..Effect::default()
    };
    start(cx, effect);
    Ok(())
}

pub fn decide_end(cx: &mut Decision, order: &EndEffect) -> Decided {
    let character = id_or_nobody(cx, &order.character)?;
    let running = effects::on(cx, character::somebody(character));
    let keywords = running.map(|effect| (&effect.name, names::key(&effect.name)));
    let key = names::choose("such effect there as", &order.name, keywords)?;
    end_those(cx, |effect| {
        effect.character == character && names::key(&effect.name) == key
    });
    Ok(())
}

fn id_or_nobody(cx: &Decision, name: &str) -> Decided<u32> {
    match name {
        "" => Ok(0),
        name => Ok(cx.character(name)?.0),
    }
}
