//! Pools of points that powers spend and time recharges (GH-R25).

use longbox_rules::{CharacterId, Reason, Refusal, Secrecy, Telling};

use crate::model::{Checking, Table};
use crate::proto::{PoolChanged, PoolCost};
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::pools::{self, Pool};
use crate::text::time;

/// Counted from the Round of the first spend.
pub const RECHARGE_ROUNDS: u32 = 5;

/// Why a character cannot pay `cost`, for someone who may see their sheet.
pub fn objection(table: &Table, who: CharacterId, cost: &PoolCost) -> Option<Refusal> {
    let owner = Stats::of(table, who);
    let (name, pool, left) = (table.name(who), &cost.pool, pools::left(owner, &cost.pool));
    (left < cost.points).then(|| {
        let message = format!("That takes {} {pool}, and {name} has {left}.", cost.points);
        let hint = match time::recharge(owner, pool) {
            Some(when) if table.game.fight.is_some() => format!("It recharges {when}."),
            Some(when) => format!("It recharges {when}; the referee's `wait` lets time pass."),
            None => "Spend less.".to_owned(),
        };
        Refusal::new(Reason::CannotAfford, message, hint).rule("GH-R25")
    })
}

/// Pays `cost`, or as much of it as there is.
pub fn spend(cx: &mut Checking, who: CharacterId, cost: &PoolCost) {
    let left = pools::left(Stats::of(cx, who), &cost.pool);
    set(cx, who, &cost.pool, (left - cost.points).max(0));
}

/// Leaves `after` points in a pool. A recharge that is under way keeps its time.
pub fn set(cx: &mut Checking, who: CharacterId, key: &str, after: i32) {
    let owner = Stats::of(cx, who);
    let Some(pool) = pools::named(owner, key) else {
        return;
    };
    let recharges_at = (owner.character.drained.get(key))
        .map_or(clock::after(cx, RECHARGE_ROUNDS), |found| {
            found.recharges_at
        });
    let before = pool.left(owner);
    let changed = PoolChanged {
        character: who.0,
        pool: key.to_owned(),
        before,
        after,
        recharges_at: (after < pool.size.total()).then_some(recharges_at),
    };
    cx.record(changed, |table| {
        let text = format!("{} {before} → {after}", pool.label);
        Telling::detail([who], table.name(who), text).seen_by(Secrecy::Sheet(who))
    });
}

/// Refills the pools whose time has come.
pub fn recharge_those_due(cx: &mut Checking) {
    let mut due = Vec::new();
    for who in cx.cast.iter().map(|found| found.id) {
        let owner = Stats::of(cx, who);
        let is_due = |pool: &Pool| {
            let drained = owner.character.drained.get(pool.key);
            drained.is_some_and(|drained| drained.recharges_at <= cx.game.clock)
        };
        due.extend(pools::of(owner).filter(is_due).map(|pool| (who, pool)));
    }
    for (who, pool) in due {
        set(cx, who, pool.key, pool.size.total());
    }
}
