//! Effects: named changes to the stats of a character or of the whole scene.
//!
//! They end by the campaign's clock, so no effect depends on anyone staying in the fight.

pub mod command;
pub mod upkeep;

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::character::somebody;
use crate::model::{Decision, Table};
use crate::proto::{Effect, EffectChanged, EffectEnded, EffectStarted, Term};
use crate::rules::harm::conditions;
use crate::stats::powers;
use crate::text::effects;

/// Starts an effect, and gives its id. `clock::after` gives the time for it to end.
pub fn start(cx: &mut Decision, effect: Effect) -> u32 {
    let (bearer, detail) = (somebody(effect.character), effects::describe(cx, &effect));
    let about = bearer.into_iter().chain(somebody(effect.source));
    let (lead, mut telling) = news(cx, about, bearer, &format!("{} ({detail})", effect.name));
    let brief = format!("{lead}{}", effect.name);
    if let Some(who) = bearer {
        telling = telling
            .seen_by(Secrecy::Sheet(who))
            .or_else(secrecy(&effect), brief);
    }
    let id = cx.game.next_id();
    cx.record(
        EffectStarted {
            id,
            effect: Some(effect.clone()),
        },
        telling,
    );
    conditions::hold(cx, CharacterId(effect.character), effect.conditions(), true);
    id
}

/// Starts an effect that reaches several characters: `whole`, which is what is kept up, and a copy of
/// `part` on each of `bearers`. The parts end when the whole does.
pub fn start_with_parts(cx: &mut Decision, whole: Effect, part: &Effect, bearers: &[CharacterId]) {
    let part_of = start(cx, whole);
    for bearer in bearers {
        let part = Effect {
            character: bearer.0,
            part_of,
            ..part.clone()
        };
        start(cx, part);
    }
}

/// Rewrites a running effect.
pub fn change(cx: &mut Decision, id: u32, telling: Telling, rewrite: impl FnOnce(&mut Effect)) {
    if let Some(mut effect) = cx
        .game
        .effects
        .get(&id)
        .map(|running| Effect::clone(running))
    {
        rewrite(&mut effect);
        cx.record(
            EffectChanged {
                id,
                effect: Some(effect),
            },
            telling,
        );
    }
}

/// Ends an effect, if it is running.
pub fn end(cx: &mut Decision, id: u32) {
    if let Some(effect) = cx.game.effects.get(&id).cloned() {
        let bearer = somebody(effect.character);
        let text = format!("{} ends", effect.name);
        let telling = match bearer {
            Some(who) if effect.memory => quietly(who, &text),
            _ => news(cx, bearer, bearer, &text).1.seen_by(secrecy(&effect)),
        };
        cx.record(EffectEnded { effect: id }, telling);
        conditions::hold(
            cx,
            CharacterId(effect.character),
            effect.conditions(),
            false,
        );
        if let Some(power) = powers::named(&effect.power) {
            (power.time.after_effect_ends)(cx, &effect);
        }
    }
}

/// Ends the running effects that `over` picks.
pub fn end_those(cx: &mut Decision, over: impl Fn(&Effect) -> bool) {
    for (id, effect) in cx.game.effects.clone() {
        if over(&effect) {
            end(cx, id);
        }
    }
}

/// Ends the effects whose time is up. Any that the commit has no room for end when the clock next moves.
pub fn expire(cx: &mut Decision) {
    for (id, effect) in cx.game.effects.clone() {
        if effect.ends_at.is_some_and(|time| time <= cx.game.clock) && !cx.is_full() {
            end(cx, id);
        }
    }
}

/// Keeps some numbers for a rule, in place of any that it kept under that name. Nobody is shown them.
pub fn remember(
    cx: &mut Decision,
    who: CharacterId,
    name: &str,
    numbers: Vec<Term>,
    ends_at: Option<u64>,
) {
    forget(cx, who, name);
    let effect = Effect {
        name: name.to_owned(),
        character: who.0,
        numbers,
        ends_at,
        memory: true,
        ..Effect::default()
    };
    cx.record(
        EffectStarted {
            id: cx.game.next_id(),
            effect: Some(effect),
        },
        quietly(who, name),
    );
}

/// Drops what [`remember`] kept.
pub fn forget(cx: &mut Decision, who: CharacterId, name: &str) {
    end_those(cx, |effect| {
        effect.memory && effect.character == who.0 && effect.name == name
    });
}

/// The telling of a change to what a rule remembers.
pub fn quietly(who: CharacterId, name: &str) -> Telling {
    Telling::bookkeeping([who], name).seen_by(Secrecy::Referee)
}

/// The oldest effect of one name on a character, with its id.
pub fn find<'a>(table: &'a Table, who: CharacterId, name: &str) -> Option<(u32, &'a Effect)> {
    (table.game.effects_on(who.0)).find(|(_, effect)| effect.name == name)
}

/// One of the numbers that an effect keeps; 0 if it has none of that name.
pub fn number(effect: &Effect, name: &str) -> i32 {
    effect
        .numbers
        .iter()
        .find(|number| number.name == name)
        .map_or(0, |number| number.amount)
}

/// Who knows that an effect is running.
fn secrecy(effect: &Effect) -> Secrecy {
    somebody(effect.character)
        .filter(|_| effect.unseen)
        .map_or(Secrecy::Open, Secrecy::Sheet)
}

/// Tells of an effect as a detail of whatever caused it, or else as a headline. Also gives what a
/// shorter telling must start with.
fn news(
    cx: &Decision,
    about: impl IntoIterator<Item = CharacterId>,
    bearer: Option<CharacterId>,
    text: &str,
) -> (String, Telling) {
    let name = bearer_name(cx, bearer);
    if cx.has_headline() {
        (String::new(), Telling::detail(about, name, text))
    } else {
        (
            format!("{name}: "),
            Telling::headline(about, format!("{name}: {text}")),
        )
    }
}

fn bearer_name(table: &Table, bearer: Option<CharacterId>) -> &str {
    bearer.map_or("The scene", |who| table.name(who))
}
