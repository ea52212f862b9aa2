//! The referee's own modifiers, which last for a time.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use crate::Decision;
use crate::clock::{self, TIME};
use crate::proto::{EffectEnded, EffectStarted, EndEffect, StartEffect};

const MAX_EFFECTS: usize = 20;
const ON: Flag = Flag::value("on", "NAME", "Who it is on");

pub const START: Verb = Verb {
    name: "effect start",
    takes: "EFFECT...",
    flags: &[
        ON,
        Flag::value("modifier", "N", "What it adds to their tasks and hit rolls"),
        Flag::value(
            "rounds",
            "N",
            "How long it lasts, counting this one; otherwise until it is ended",
        ),
    ],
    summary: "Put a modifier of your own on someone",
    example: "effect start dazzled --on Fred --modifier -2 --rounds 3",
    reads: Reads::Command(|words| {
        let order = StartEffect {
            character: words.required("on")?,
            name: words.rest(0),
            modifier: words.number("modifier")?.unwrap_or(0),
            seconds: if words.has("rounds") {
                TIME.read(&words.text("rounds"), "")?
            } else {
                0
            },
        };
        Ok(order.into())
    }),
};

pub const END: Verb = Verb {
    name: "effect end",
    takes: "EFFECT...",
    flags: &[ON],
    summary: "End an effect early",
    example: "effect end dazzled --on Fred",
    reads: Reads::Command(|words| {
        Ok(EndEffect {
            character: words.required("on")?,
            name: words.rest(0),
        }
        .into())
    }),
};

pub fn decide_start(cx: &mut Decision, order: &StartEffect) -> Decided {
    let (who, name) = (
        cx.character(&order.character)?,
        names::fold(&names::checked_name("effect", &order.name)?),
    );
    let modifier = Refusal::unless_within("The modifier", order.modifier, -20, 20)?;
    Refusal::unless_within(
        "The number of effects",
        cx.game.character(who).effects.len() + 1,
        1,
        MAX_EFFECTS,
    )?;
    let ends_at = match order.seconds {
        0 => None,
        seconds => Some(
            cx.game
                .clock
                .saturating_add(TIME.checked(seconds.into())?.into()),
        ),
    };
    let lead = format!("{} is {name}", cx.name(who));
    let until = ends_at.map_or(String::new(), |time| {
        format!("; it ends {}", clock::when(cx, time))
    });
    let telling = Telling::headline([who], format!("{lead} ({modifier:+}{until})"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, lead);
    cx.record(
        EffectStarted {
            character: who.0,
            name,
            modifier,
            ends_at,
        },
        telling,
    );
    Ok(())
}

pub fn decide_end(cx: &mut Decision, order: &EndEffect) -> Decided {
    let who = cx.character(&order.character)?;
    let running = cx
        .game
        .character(who)
        .effects
        .keys()
        .map(|name| (name, name.clone()));
    let name = names::choose("effect", &order.name, running)?;
    end(cx, who, &name);
    Ok(())
}

pub fn end(cx: &mut Decision, who: CharacterId, name: &str) {
    let telling = Telling::headline([who], format!("{} is no longer {name}", cx.name(who)));
    cx.record(
        EffectEnded {
            character: who.0,
            name: name.to_owned(),
        },
        telling,
    );
}
