//! A scene's clock, which counts Rounds in and out of fights.

use longbox_rules::{Decided, SceneId, Telling};

use crate::model::{Decision, Table};
use crate::proto::{RoundPart, TimePassed};
use crate::rules::calendar::leads;
use crate::rules::effects::{self, upkeep};
use crate::rules::harm::doses;
use crate::rules::pools;
use crate::rules::recovery::rest;
use crate::stats::calendar;
use crate::stats::derive::Stats;

/// Moves this scene's clock on, as a fight does.
pub fn advance(cx: &mut Decision, rounds: u32) -> Decided {
    let (week, moves_calendar) = (calendar::week(cx), cx.scene() == SceneId::MAIN);
    tick(cx, rounds, moves_calendar)?;
    leads::retry(cx, calendar::week(cx) - week)
}

/// Lets time pass in every scene that the command reaches.
pub fn pass(cx: &mut Decision, rounds: u32) -> Decided {
    let week = calendar::week(cx);
    cx.pass_time(|cx, moves_calendar| tick(cx, rounds, moves_calendar))?;
    leads::retry(cx, calendar::week(cx) - week)
}

/// Moves the clock on, and settles whatever was waiting for it.
fn tick(cx: &mut Decision, mut rounds: u32, moves_calendar: bool) -> Decided {
    // While anyone burns, the Rounds go by one at a time, since each Round's damage spoils its rest.
    while rounds > 0 && doses::is_any_ongoing(cx) && !cx.is_full() {
        move_on(cx, 1, moves_calendar)?;
        doses::give_ongoing(cx)?;
        rounds -= 1;
        if rounds == 0 {
            return Ok(());
        }
    }
    move_on(cx, rounds, moves_calendar)
}

fn move_on(cx: &mut Decision, rounds: u32, moves_calendar: bool) -> Decided {
    let before = cx.game.clock;
    let after = before.saturating_add(rounds.into());
    cx.record(
        TimePassed {
            before,
            after,
            scene_only: !moves_calendar,
        },
        |_| Telling::bookkeeping([], format!("clock {before} → {after}")),
    );
    rest::pass(cx, before..after)?;
    effects::expire(cx);
    pools::recharge_those_due(cx);
    upkeep::charge(cx, rounds);
    let everyone = cx.cast.iter().map(|found| Stats::of(cx, found.id));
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
    Ok(())
}

/// The time when `rounds` will have gone by, counting the Round under way unless it is over.
pub fn after(table: &Table, rounds: u32) -> u64 {
    let over = (table.game.fight.as_ref()).is_some_and(|fight| fight.part == RoundPart::Over);
    (table.game.clock).saturating_add(u64::from(rounds) + u64::from(over))
}
