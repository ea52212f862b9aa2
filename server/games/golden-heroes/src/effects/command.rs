//! The referee's own effects.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Reason, Refusal, names};

use super::{end_those, start};
use crate::figures::STATS;
use crate::proto::{Effect, EndEffect, Modifier, StartEffect};
use crate::sum::modifier;
use crate::time::clock;
use crate::{Decision, powers};

/// With these limits, no sum of modifiers can overflow.
const MAX_EFFECTS: usize = 1000;
const MAX_MODIFIERS: usize = 20;
const MAX_AMOUNT: i32 = 999;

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

/// Reads modifiers such as `strike:-2`.
pub fn read_modifiers<S: AsRef<str>>(
    words: &Words,
    given: impl IntoIterator<Item = S>,
) -> Decided<Vec<Modifier>> {
    let read = |text: S| {
        let (stat, amount) = (text.as_ref().split_once(':')).ok_or_else(|| {
            words.misused("A modifier is a stat and a number, as in `strike:-2`.")
        })?;
        let stat = names::choose("stat", stat, STATS.iter().map(|row| (row.1, row.0)))?;
        Ok(modifier("", stat, names::number("A modifier", amount)?))
    };
    given.into_iter().map(read).collect()
}

/// Modifiers as they are stored, under one name.
pub fn checked_modifiers(name: &str, given: &[Modifier]) -> Decided<Vec<Modifier>> {
    Refusal::unless_within("The number of modifiers", given.len(), 0, MAX_MODIFIERS)?;
    given
        .iter()
        .map(|given| checked_modifier(name, given))
        .collect()
}

fn read_start(words: &Words) -> Decided<Action> {
    let order = StartEffect {
        name: words.rest(0),
        character: words.text("on"),
        source: words.text("from"),
        modifiers: read_modifiers(words, words.list("modifier"))?,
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
        modifiers: checked_modifiers(&name, &order.modifiers)?,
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
    let running = super::on(cx, crate::character::somebody(character));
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

fn checked_modifier(name: &str, given: &Modifier) -> Decided<Modifier> {
    if STATS.iter().all(|row| row.0 != given.stat()) {
        let hint = "Use one that this server's protos list.";
        return Err(Refusal::bad_value("That stat is unknown.", hint));
    }
    let amount = Refusal::unless_within("A modifier", given.amount, -MAX_AMOUNT, MAX_AMOUNT)?;
    Ok(modifier(name, given.stat(), amount))
}
