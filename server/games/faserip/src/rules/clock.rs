//! Moving a scene's clock (FA-INIT-01, FA-R12).

use longbox_rules::{CharacterId, Decided, Telling};

use super::{doses, effects, health};
use crate::model::time::DAY;
use crate::proto::TimePassed;
use crate::stats::Stats;
use crate::{Checking, Decision, Table, text};

/// Moves the clock on, a Round at a time for as long as any damage goes on.
pub fn advance(cx: &mut Decision, mut rounds: u64) -> Decided {
    while rounds > 0 && doses::is_any_ongoing(cx) && !cx.is_full() {
        pass(cx, 1)?;
        doses::give_ongoing(cx)?;
        rounds -= 1;
    }
    match rounds {
        0 => Ok(()),
        rest => pass(cx, rest),
    }
}

/// Stops for each roll to wake. Everyone heals as a day ends.
fn pass(cx: &mut Decision, rounds: u64) -> Decided {
    let start = cx.game.clock;
    let mut end = start.saturating_add(rounds);
    // The clock goes to each roll in turn, because a failure sets the next from that moment.
    while let Some((time, who)) = next_to_stir(cx).filter(|(time, _)| *time <= end) {
        if cx.is_full() {
            end = cx.game.clock.max(start.saturating_add(1));
            cx.remark(|_| text::turns::clock_stopped(end - start));
            break;
        }
        move_to(cx, time);
        health::stir(cx, who)?;
    }
    move_to(cx, end);
    effects::end_those(cx, |effect| effect.ends_at.is_some_and(|time| time <= end));
    // Healing comes last, because it wakes at once those who must first have had their rolls.
    let days = i32::try_from(end / DAY - start / DAY).unwrap_or(i32::MAX);
    for who in cx.cast.ids() {
        health::heal_for_days(cx, who, days)?;
    }
    Ok(())
}

fn move_to(cx: &mut Checking, after: u64) {
    let before = cx.game.clock;
    if after > before {
        cx.record(TimePassed { before, after }, |_| {
            Telling::bookkeeping([], format!("clock {before} → {after}"))
        });
    }
}

fn next_to_stir(table: &Table) -> Option<(u64, CharacterId)> {
    let stirs = |who| Some((health::next_stirs(Stats::of(table, who).ok()?)?, who));
    table.cast.iter().filter_map(|found| stirs(found.id)).min()
}
