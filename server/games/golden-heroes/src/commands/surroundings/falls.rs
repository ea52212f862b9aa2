//! The `fall` command (GH-ENV-01, GH-ENV-02, GH-R39).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Refusal, Secrecy, Telling, names};

use crate::model::Decision;
use crate::proto::{Fall, FallBegan, Stat};
use crate::rules::surroundings;
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::falls;
use crate::text::time;

#[rustfmt::skip]
pub const FALL: Verb = Verb {
    name: "fall",
    takes: "NAME... METRES",
    flags: &[
        Flag::switch("jump", "They jumped: the superpowered ignore 5 m, or the height they leap"),
        Flag::value("safe", "METRES", "Ignore this much of the height instead"),
        Flag::value("soft", "N", "Add this to both Damage Dividers, for a soft landing"),
        Flag::switch("now", "Land at once, though it is a long fall in a fight"),
        Flag::switch("timed", "Land when the clock has moved far enough, even outside a fight"),
    ],
    summary: "Have someone fall, or change the fall that they are in. Dice: HTC, HTK",
    example: "fall Stalker 20 --soft 2",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let (character, metres) = words.rest_and_last();
    let timed = match (words.has("timed"), words.has("now")) {
        (true, true) => return Err(words.misused("Give --now or --timed, but not both.")),
        (timed, now) => (timed || now).then_some(timed),
    };
    let order = Fall {
        character,
        metres: names::number("The height", &metres)?,
        jump: words.has("jump"),
        safe_metres: words.number("safe")?,
        softness: words.number("soft")?.unwrap_or(0),
        timed,
    };
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &Fall) -> Decided {
    let who = cx.character(&order.character)?;
    let metres = surroundings::falls::checked_height(order.metres)?;
    let safe_metres = match order.safe_metres {
        Some(metres) => surroundings::falls::checked_height(metres)?,
        None if order.jump => Stats::of(cx, who).get(Stat::SafeJump),
        None => 0,
    };
    let softness = Refusal::unless_within("The softness", order.softness, 0, 99)?;
    cx.no_prompt_open()?;

    let rounds = falls::rounds(metres);
    let (lands_at, how_long) = match order.timed.unwrap_or(cx.game.fight.is_some() && rounds > 1) {
        true => {
            let time = clock::after(cx, rounds);
            (time, format!(", and lands {}", time::describe(cx, time)))
        }
        false => (cx.game.clock, String::new()),
    };
    let began = FallBegan {
        character: who.0,
        metres,
        safe_metres,
        softness,
        lands_at,
    };
    let how = if order.jump { "jumps down" } else { "falls" };
    let text = format!("{} {how} {metres} m{how_long}", cx.name(who));
    let telling = Telling::headline([who], &text)
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text);
    cx.record(began, telling);
    Ok(())
}
