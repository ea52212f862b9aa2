//! Lengths of time, in words.

use crate::model::{Table, span};
use crate::stats::derive::Stats;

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

/// When a pool will be full again, in words; `None` if it is full.
pub fn recharge(owner: Stats, key: &str) -> Option<String> {
    let drained = owner.character.drained.get(key)?;
    Some(describe(owner.table, drained.recharges_at))
}
