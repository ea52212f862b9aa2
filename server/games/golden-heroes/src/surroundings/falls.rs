//! Falling (GH-ENV-01, GH-ENV-02, GH-R39).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use crate::figures::Figures;
use crate::proto::{Fall, FallBegan, FallEnded, Harm, Hits, Stat};
use crate::sum::modifier;
use crate::time::clock;
use crate::{Decision, Table, harm};

const MAX_HEIGHT: i32 = 1_000_000;
const METRES_PER_DIE: i32 = 5;
/// Terminal velocity.
const MOST_DICE: i32 = 20;
/// The metres dropped in each of the first Rounds, and in every Round after them.
const FIRST_DROPS: [i32; 3] = [40, 140, 220];
const FULL_DROP: i32 = 320;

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

pub fn checked_height(metres: i32) -> Decided<i32> {
    Refusal::unless_within("The height", metres, 0, MAX_HEIGHT)
}

pub fn decide(cx: &mut Decision, order: &Fall) -> Decided {
    let who = cx.character(&order.character)?;
    let metres = checked_height(order.metres)?;
    let safe_metres = match order.safe_metres {
        Some(metres) => checked_height(metres)?,
        None if order.jump => Figures::of(cx, who).get(Stat::SafeJump),
        None => 0,
    };
    let softness = Refusal::unless_within("The softness", order.softness, 0, 99)?;
    cx.no_prompt_open()?;

    let rounds = rounds(metres);
    let (lands_at, how_long) = match order.timed.unwrap_or(cx.game.fight.is_some() && rounds > 1) {
        true => {
            let time = clock::after(cx, rounds);
            (time, format!(", and lands {}", clock::describe(cx, time)))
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

/// How far anything has dropped after so many Rounds.
fn dropped(rounds: u32) -> i32 {
    let drops = FIRST_DROPS.into_iter().chain(std::iter::repeat(FULL_DROP));
    drops.take(rounds as usize).sum()
}

/// The Rounds, or parts of one, that a drop takes.
pub fn rounds(metres: i32) -> u32 {
    let beyond = metres - FIRST_DROPS.iter().sum::<i32>();
    let early = (0..3).find(|&rounds| dropped(rounds) >= metres);
    early.unwrap_or(
        3 + beyond
            .max(0)
            .unsigned_abs()
            .div_ceil(FULL_DROP.unsigned_abs()),
    )
}

/// `220 m of 400 m to go, lands in 1 Round`.
pub fn describe(table: &Table, fall: &FallBegan) -> String {
    let to_come = fall.lands_at.saturating_sub(table.game.clock);
    let gone = rounds(fall.metres).saturating_sub(to_come.try_into().unwrap_or(u32::MAX));
    let (left, when) = (
        fall.metres - dropped(gone),
        clock::describe(table, fall.lands_at),
    );
    format!("{left} m of {} m to go, lands {when}", fall.metres)
}

pub fn land_those_due(cx: &mut Decision) -> Decided {
    for (who, fall) in cx.game.surroundings.falls.clone() {
        if fall.lands_at <= cx.game.clock {
            land(cx, who, &fall)?;
            harm::carry_on(cx)?;
        }
    }
    Ok(())
}

/// A fall cannot be dodged or parried, and causes no push-back.
fn land(cx: &mut Decision, who: CharacterId, fall: &FallBegan) -> Decided {
    let dice = ((fall.metres - fall.safe_metres) / METRES_PER_DIE).clamp(0, MOST_DICE);
    let text = if dice == 0 { "lands safely" } else { "lands" };
    let ended = FallEnded { character: who.0 };
    cx.record(ended, Telling::detail([who], cx.name(who), text));
    if dice == 0 {
        return Ok(());
    }
    let htc = cx.roll(who, "HTC", dice.unsigned_abs(), 6)?;
    let htk = cx.roll(who, "HTK", dice.unsigned_abs(), 6)?;
    let text = format!("{htc} = {} HTC; {htk} = {} HTK", htc.total(), htk.total());
    cx.remark(Telling::detail([who], "damage", text));

    let victim = Figures::of(cx, who);
    let times = match victim.get(Stat::DefenceClass) {
        ..=2 => 3,
        3 => 2,
        4.. => 1,
    };
    let modifiers = [Stat::HtcDivider, Stat::HtkDivider]
        .into_iter()
        .flat_map(|stat| {
            [
                modifier("fall", stat, victim.get(stat) * (times - 1)),
                modifier("soft landing", stat, fall.softness),
            ]
        });
    let harm = Harm {
        victim: who.0,
        damage: Some(Hits {
            htc: htc.total(),
            htk: htk.total(),
        }),
        modifiers: modifiers.filter(|found| found.amount != 0).collect(),
        ..Harm::default()
    };
    harm::begin(cx, harm);
    Ok(())
}
