//! The campaign's clock, which counts Rounds in and out of fights.

use longbox_rules::{Decided, Refusal, Telling};

use crate::model::{Decision, Table, span};
use crate::proto::{RoundPart, TimePassed};
use crate::rules::calendar::leads;
use crate::rules::effects::{self, upkeep};
use crate::rules::pools;
use crate::rules::recovery::rest;
use crate::stats::derive::Stats;

/// The most Rounds that can be named for an effect.
const MAX_ROUNDS: u32 = 1000;

pub fn checked_rounds(rounds: u32) -> Decided<u32> {
    Refusal::unless_within("The Rounds", rounds, 1, MAX_ROUNDS)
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
    upkeep::charge(cx, rounds);
    let everyone = cx.roster.iter().map(|found| Stats::of(cx, found.id));
    let powers = everyone.flat_map(|owner| {
        owner
            .powers()
            .map(move |(power, held)| (owner.who, power.time.after_time_passes, held))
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
