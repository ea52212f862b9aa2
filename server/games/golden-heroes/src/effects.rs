//! Effects: named changes to the stats of a character or of the whole scene.
//!
//! They end by the campaign's clock, so no effect depends on anyone staying in the fight.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::character::somebody;
use crate::figures::STATS;
use crate::proto::{Effect, EffectEnded, EffectStarted, EndEffect, Modifier, StartEffect};
use crate::sum::modifier;
use crate::time::clock;
use crate::{Decision, Table, powers};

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

fn read_start(words: &Words) -> Decided<Action> {
    let read_modifier = |text: &String| {
        let (stat, amount) = (text.split_once(':')).ok_or_else(|| {
            words.misused("A modifier is a stat and a number, as in `strike:-2`.")
        })?;
        let stat = names::choose("stat", stat, STATS.iter().map(|row| (row.1, row.0)))?;
        Ok(modifier("", stat, names::number("A modifier", amount)?))
    };
    let modifiers = words.list("modifier");
    let order = StartEffect {
        name: words.rest(0),
        character: words.text("on"),
        source: words.text("from"),
        modifiers: modifiers
            .iter()
            .map(read_modifier)
            .collect::<Decided<_>>()?,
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
        modifiers: (order.modifiers.iter())
            .map(|given| checked_modifier(&name, given))
            .collect::<Decided<_>>()?,
        disabled_powers: (order.disabled_powers.iter())
            .map(|key| Ok(powers::choose(key)?.key.to_owned()))
            .collect::<Decided<_>>()?,
        ends_at: rounds.map(|rounds| clock::after(cx, rounds)),
        name,
    };
    start(cx, effect);
    Ok(())
}

pub fn decide_end(cx: &mut Decision, order: &EndEffect) -> Decided {
    let character = id_or_nobody(cx, &order.character)?;
    let running = (cx.game.effects.values()).filter(|effect| effect.character == character);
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
        return Err(Refusal::new(
            Reason::BadValue,
            "That stat is unknown.",
            hint,
        ));
    }
    let amount = Refusal::unless_within("A modifier", given.amount, -MAX_AMOUNT, MAX_AMOUNT)?;
    Ok(modifier(name, given.stat(), amount))
}

/// Starts an effect. [`clock::after`] gives the time for it to end.
pub fn start(cx: &mut Decision, effect: Effect) {
    let (bearer, detail) = (somebody(effect.character), describe(cx, &effect));
    let about = bearer.into_iter().chain(somebody(effect.source));
    let brief = format!("{}: {}", bearer_name(cx, bearer), effect.name);
    let mut telling = Telling::headline(about, format!("{brief} ({detail})"));
    if let Some(who) = bearer {
        telling = (telling.seen_by(Secrecy::Sheet(who))).or_else(Secrecy::Open, brief);
    }
    let (id, effect) = (cx.game.next_id(), Some(effect));
    cx.record(EffectStarted { id, effect }, telling);
}

/// Ends the running effects that `over` picks.
pub fn end_those(cx: &mut Decision, over: impl Fn(&Effect) -> bool) {
    for (id, effect) in cx.game.effects.clone() {
        if over(&effect) {
            let bearer = somebody(effect.character);
            let text = format!("{}: {} ends", bearer_name(cx, bearer), effect.name);
            cx.record(EffectEnded { effect: id }, Telling::headline(bearer, text));
        }
    }
}

/// The effects on one character, or with `None` those on the scene.
pub fn on(table: &Table, bearer: Option<CharacterId>) -> impl Iterator<Item = &Effect> {
    let all = table.game.effects.values().map(AsRef::as_ref);
    all.filter(move |effect: &&Effect| somebody(effect.character) == bearer)
}

/// What an effect does and how long it lasts. It names no character.
pub fn describe(table: &Table, effect: &Effect) -> String {
    let changes = effect.modifiers.iter().filter_map(|modifier| {
        let (_, key, _) = STATS.iter().find(|row| row.0 == modifier.stat())?;
        Some(format!("{key} {:+}", modifier.amount))
    });
    let disabled = (effect.disabled_powers.iter()).map(|power| format!("no {power}"));
    let ending = match effect.ends_at {
        Some(time) => format!("ends {}", clock::describe(table, time)),
        None => "until ended".to_owned(),
    };
    let parts: Vec<String> = changes.chain(disabled).chain([ending]).collect();
    parts.join(", ")
}

fn bearer_name(table: &Table, bearer: Option<CharacterId>) -> &str {
    bearer.map_or("The scene", |who| table.name(who))
}
