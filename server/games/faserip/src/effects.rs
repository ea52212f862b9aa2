//! What lasts on a character: the referee's own shifts, and long tasks (FA-ACT-06).
//!
//! Each ends by the clock at the latest, so none depends on anyone staying in the fight.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, forbidden, names};

use crate::clock::TIME;
use crate::proto::{Effect, EffectEnded, EffectStarted, EndEffect, StartEffect, StartTask};
use crate::turns::economy;
use crate::{Decision, Table, figures, ranks};

const MAX_EFFECTS: usize = 20;
const ON: Flag = Flag::value("on", "NAME", "Who it is on");
const ROUNDS: Flag = Flag::value("rounds", "N", "How long it lasts, counting this Round");

pub const START: Verb = Verb {
    name: "effect start",
    takes: "EFFECT...",
    flags: &[
        ON,
        Flag::value("shift", "SHIFT", "To every roll that they make, as in -2cs"),
        ROUNDS,
        Flag::value("until", "NAME", "It ends as their next Turn begins"),
    ],
    summary: "Put a shift of your own on someone, for a time or until it is ended",
    example: "effect start dazzled --on Brick --shift -2cs --rounds 3",
    reads: Reads::Command(|words| {
        let order = StartEffect {
            character: words.required("on")?,
            name: words.rest(0),
            shift: ranks::read_shifts(words, "shift")?,
            rounds: if words.has("rounds") {
                TIME.read(&words.text("rounds"), "")?
            } else {
                0
            },
            until: words.text("until"),
        };
        Ok(order.into())
    }),
};

pub const END: Verb = Verb {
    name: "effect end",
    takes: "EFFECT...",
    flags: &[ON],
    summary: "End an effect early",
    example: "effect end dazzled --on Brick",
    reads: Reads::Command(|words| {
        Ok(EndEffect {
            character: words.required("on")?,
            name: words.rest(0),
        }
        .into())
    }),
};

pub const TASK: Verb = Verb {
    name: "task",
    takes: "NAME TASK...",
    flags: &[
        ROUNDS,
        Flag::switch("fragile", "Even dodging or blocking forfeits it"),
    ],
    summary: "Start something that takes several Rounds, in which they can only dodge or block",
    example: "task Brick defusing the bomb --rounds 3",
    reads: Reads::Command(|words| {
        let order = StartTask {
            character: words.argument(0),
            name: words.rest(1),
            rounds: TIME.read(&words.required("rounds")?, "")?,
            fragile: words.has("fragile"),
        };
        Ok(order.into())
    }),
};

pub const ABANDON: Verb = Verb {
    name: "abandon",
    takes: "NAME...",
    flags: &[],
    summary: "Give up a task",
    example: "abandon Brick",
    reads: Reads::Command(|words| {
        Ok(EndEffect {
            character: words.rest(0),
            name: String::new(),
        }
        .into())
    }),
};

/// The task that a character is busy with.
pub fn task(table: &Table, who: CharacterId) -> Option<&Effect> {
    table
        .game
        .character(who)
        .effects
        .values()
        .find(|effect| effect.task)
}

/// `-2CS, until Round 4`. It names nobody, since whoever times it may be hidden.
pub fn describe(table: &Table, effect: &Effect) -> String {
    let rounds = effect
        .ends_at
        .map(|time| time.saturating_sub(table.game.clock));
    let until = match (rounds, &table.game.fight) {
        (None, _) => "until it is ended".to_owned(),
        (Some(rounds), Some(fight)) => {
            format!("until Round {}", rounds.saturating_add(fight.round.into()))
        }
        (Some(rounds), None) => format!("for {}", TIME.describe(rounds)),
    };
    let latest = if effect.until_turn_of == 0 {
        ""
    } else {
        " at the latest"
    };
    match effect.shift {
        0 => format!("{until}{latest}"),
        shift => format!("{}, {until}{latest}", ranks::columns(shift)),
    }
}

fn start(cx: &mut Decision, who: CharacterId, rounds: u32, mut effect: Effect) -> Decided {
    effect.name = names::fold(&names::checked_name("effect", &effect.name)?);
    Refusal::unless_within(
        "The number of effects",
        cx.game.character(who).effects.len() + 1,
        1,
        MAX_EFFECTS,
    )?;
    if rounds > 0 {
        effect.ends_at = Some(
            cx.game
                .clock
                .saturating_add(TIME.checked(rounds.into())?.into()),
        );
    }
    let lead = format!(
        "{} is {}{}",
        cx.name(who),
        if effect.task { "busy: " } else { "" },
        effect.name
    );
    let telling = Telling::headline([who], format!("{lead} ({})", describe(cx, &effect)))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, lead);
    cx.record(
        EffectStarted {
            character: who.0,
            effect: Some(effect),
        },
        telling,
    );
    Ok(())
}

pub fn decide_start(cx: &mut Decision, order: &StartEffect) -> Decided {
    let who = cx.character(&order.character)?;
    let mut effect = Effect {
        name: order.name.clone(),
        shift: ranks::checked_shift(order.shift)?,
        ..Effect::default()
    };
    if order.until.is_empty() {
        return start(cx, who, order.rounds, effect);
    }
    cx.fight_is_running()?;
    let timer = cx.character(&order.until)?;
    if order.rounds > 0 || cx.roster.is_hidden(timer) {
        return Err(Refusal::bad_value(
            "An effect is timed by Rounds, or by the Turn of someone in view.",
            "Give --rounds alone.",
        ));
    }
    effect.until_turn_of = timer.0;
    // Their next Turn is in this Round or the next.
    start(cx, who, 2, effect)
}

pub fn decide_task(cx: &mut Decision, order: &StartTask) -> Decided {
    let who = cx.character(&order.character)?;
    cx.fight_is_running()?;
    let rounds = Refusal::unless_within("The Rounds of a task", order.rounds, 2, 1000)?;
    economy::whole_turn(cx, who)?;
    start(
        cx,
        who,
        rounds,
        Effect {
            name: order.name.clone(),
            task: true,
            fragile: order.fragile,
            ..Effect::default()
        },
    )
}

pub fn decide_end(cx: &mut Decision, order: &EndEffect) -> Decided {
    let who = cx.character(&order.character)?;
    if !order.name.is_empty() {
        let running = cx
            .game
            .character(who)
            .effects
            .keys()
            .map(|name| (name, name.clone()));
        let name = names::choose("effect", &order.name, running)?;
        end(cx, who, name, "is no longer");
    } else if !forfeit_task(cx, who) {
        return Err(forbidden(
            "FA-ACT-06",
            format!("{} has no task in hand.", cx.name(who)),
            "`task` starts one.",
        ));
    }
    Ok(())
}

/// Ends a character's task unfinished, if they have one.
pub fn forfeit_task(cx: &mut Decision, who: CharacterId) -> bool {
    let name = task(cx, who).map(|task| task.name.clone());
    name.map(|name| end(cx, who, name, "gives up")).is_some()
}

/// Nobody who is down goes on with a task.
pub fn carry_on(cx: &mut Decision) {
    for who in cx.roster.ids() {
        if task(cx, who).is_some() && figures::state(cx, who).is_some() {
            forfeit_task(cx, who);
        }
    }
}

/// Ends the effects whose time `is_up`. Any that the commit has no room for end when the clock next moves.
pub fn end_those(cx: &mut Decision, is_up: impl Fn(&Effect) -> bool) {
    for who in cx.roster.ids() {
        for effect in cx
            .game
            .character(who)
            .effects
            .clone()
            .into_values()
            .filter(&is_up)
        {
            if cx.is_full() {
                return;
            }
            end(
                cx,
                who,
                effect.name,
                if effect.task {
                    "finishes"
                } else {
                    "is no longer"
                },
            );
        }
    }
}

fn end(cx: &mut Decision, who: CharacterId, name: String, does: &str) {
    let telling = Telling::headline([who], format!("{} {does} {name}", cx.name(who)));
    cx.record(
        EffectEnded {
            character: who.0,
            name,
        },
        telling,
    );
}
