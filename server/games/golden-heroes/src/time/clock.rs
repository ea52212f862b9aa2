//! The campaign's clock, which counts Rounds in and out of fights.

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{Decided, Refusal, Telling};

use super::span;
use crate::calendar::leads;
use crate::figures::Figures;
use crate::proto::{RoundPart, TimePassed, Wait};
use crate::recovery::rest;
use crate::{Decision, Table, effects, pools};

/// The most Rounds that can be named for an effect.
const MAX_ROUNDS: u32 = 1000;

pub const WAIT: Verb = Verb {
    name: "wait",
    takes: "[COUNT] [UNIT]",
    flags: &[],
    summary: "Let Rounds, minutes, hours, days or weeks go by outside a fight, with everyone at rest",
    example: "wait 3 hours",
    reads: Reads::Command(|words| {
        Ok(Wait {
            rounds: span::TIME.read_arguments(words)?,
        }
        .into())
    }),
};

pub fn checked_rounds(rounds: u32) -> Decided<u32> {
    Refusal::unless_within("The Rounds", rounds, 1, MAX_ROUNDS)
}

pub fn decide_wait(cx: &mut Decision, order: &Wait) -> Decided {
    let rounds = span::TIME.checked(order.rounds.into())?;
    cx.no_fight_is_running()?;
    cx.no_prompt_open()?;
    let text = format!("Time passes: {}", span::TIME.describe(rounds.into()));
    cx.remark(Telling::headline([], text));
    advance(cx, rounds)
}

/// Moves the clock on, and settles whatever was waiting for it.
pub fn advance(cx: &mut Decision, rounds: u32) -> Decided {
    let before = cx.game.clock;
    let after = before.saturating_add(rounds.into());
    let telling = Telling::bookkeeping([], format!("clock {before} → {after}"));
    cx.record(TimePassed { before, after }, telling);
    rest::pass(cx, before..after)?;
    effects::expire(cx);
    pools::recharge_those_due(cx);
    effects::upkeep::charge(cx, rounds);
    let everyone = cx.roster.iter().map(|found| Figures::of(cx, found.id));
    let powers = everyone.flat_map(|owner| {
        owner
            .powers()
            .map(move |(power, held)| (owner.who, power.tick, held))
    });
    let ticks: Vec<_> = powers
        .filter_map(|(who, tick, held)| Some((who, tick?, held.clone())))
        .collect();
    for (who, tick, held) in ticks {
        tick(cx, who, &held, rounds)?;
    }
    leads::retry(cx, after / span::WEEK - before / span::WEEK)
}

/// The time when `rounds` will have gone by, counting the Round under way unless it is over.
pub fn after(table: &Table, rounds: u32) -> u64 {
    let over = (table.game.fight.as_ref()).is_some_and(|fight| fight.part == RoundPart::Over);
    (table.game.clock).saturating_add(u64::from(rounds) + u64::from(over))
}

/// A time to come: `at the start of Round 6`, or outside a fight `in 5 Rounds`.
pub fn describe(table: &Table, time: u64) -> String {
    let rounds = time.saturating_sub(table.game.clock);
    match &table.game.fight {
        Some(fight) if rounds < span::HOUR => {
            let round = rounds.saturating_add(fight.round.into());
            format!("at the start of Round {round}")
        }
        _ => format!("in {}", span::TIME.describe(rounds)),
    }
}
