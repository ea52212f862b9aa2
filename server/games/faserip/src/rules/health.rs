//! Health, knockouts, waking and healing (FA-DMG-07 to FA-DMG-09, FA-R15).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::rolls;
use crate::model::ranks;
use crate::proto::{Ability, DamageTaken, HealthSet, InjuryFlagged, KnockedOut, Woke};
use crate::stats::Stats;
use crate::{Checking, Decision, text};

/// Takes Health off. [`settle`] must follow.
pub fn hurt(cx: &mut Checking, who: CharacterId, damage: i32) {
    let before = cx.game.character(who).health;
    let after = (before - damage).max(0);
    let taken = DamageTaken {
        character: who.0,
        damage,
        before,
        after,
    };
    cx.record(taken, |table| {
        text::health::changed(table, who, after, None).or_else(Secrecy::Open, "hurt")
    });
}

/// Starts a new sheet off unhurt.
pub fn give_first(cx: &mut Checking, who: CharacterId, full: i32) {
    let given = HealthSet {
        character: who.0,
        before: 0,
        after: full,
    };
    cx.record(given, |_| {
        Telling::bookkeeping([who], format!("Health {full}")).seen_by(Secrecy::Sheet(who))
    });
}

/// Heals or corrects.
pub fn set(cx: &mut Decision, who: CharacterId, after: i32) -> Decided {
    change(cx, who, after, None)
}

/// `daily` is the rate of healing, if that is the cause.
fn change(cx: &mut Decision, who: CharacterId, after: i32, daily: Option<i32>) -> Decided {
    let before = cx.game.character(who).health;
    if before != after {
        let set = HealthSet {
            character: who.0,
            before,
            after,
        };
        cx.record(set, |table| text::health::changed(table, who, after, daily));
    }
    // A day's rest also ends an injury that was flagged at full Health (FA-R20).
    let is_healing = after > before || daily.is_some();
    if is_healing && Stats::of(cx, who).is_ok_and(|stats| after >= stats.full_health()) {
        flag_injury(cx, who, false);
    }
    settle(cx, who)
}

/// Knocks out someone who has no Health, and wakes someone who has.
pub fn settle(cx: &mut Decision, who: CharacterId) -> Decided {
    let character = cx.game.character(who);
    match (character.health, character.knocked_out_until) {
        (0, None) => knock_out(cx, who)?,
        (1.., Some(_)) => cx.record(Woke { character: who.0 }, |table| {
            text::detail(table, who, "wakes")
        }),
        _ => {}
    }
    Ok(())
}

fn knock_out(cx: &mut Decision, who: CharacterId) -> Decided {
    let rounds = cx.roll(who, "knockout", 1, 10)?.total().unsigned_abs();
    let out = KnockedOut {
        character: who.0,
        until: cx.game.clock.saturating_add(rounds.into()),
    };
    cx.record(out, |table| text::health::knocked_out(table, who, rounds));
    Ok(())
}

/// When a character next rolls to wake, if they could.
pub fn next_stirs(stats: Stats) -> Option<u64> {
    let is_able = || !stats.character.dead && stats.ability_column(Ability::Endurance).is_ok();
    stats.character.knocked_out_until.filter(|_| is_able())
}

/// Makes the Endurance roll of someone whose time is up.
pub fn stir(cx: &mut Decision, who: CharacterId) -> Decided {
    let stats = Stats::of(cx, who)?;
    let health = ranks::number(cx, stats.ability(Ability::Endurance)).min(stats.full_health());
    let column = stats.ability_column(Ability::Endurance)?;
    cx.remark(|table| text::headline(table, who, "stirs"));
    if rolls::roll(cx, who, "waking", &column)?.succeeds() {
        set(cx, who, health)
    } else {
        knock_out(cx, who)
    }
}

pub fn heal_for_days(cx: &mut Decision, who: CharacterId, days: i32) -> Decided {
    let Some(stats) = Stats::of(cx, who).ok().filter(|it| !it.character.dead) else {
        return Ok(());
    };
    let (health, daily) = (stats.character.health, stats.daily_healing());
    let after = health
        .saturating_add(daily.saturating_mul(days))
        .min(stats.full_health());
    if after > health || (days > 0 && stats.character.injured) {
        change(cx, who, after.max(health), Some(daily))?;
    }
    Ok(())
}

/// FA-ARM-12, FA-R20
pub fn flag_injury(cx: &mut Checking, who: CharacterId, injured: bool) {
    if cx.game.character(who).injured != injured {
        let flagged = InjuryFlagged {
            character: who.0,
            injured,
        };
        cx.record(flagged, |table| text::health::injury(table, who, injured));
    }
}
