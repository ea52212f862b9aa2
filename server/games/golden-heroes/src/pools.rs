//! Pools of points that powers spend and time recharges (GH-R25).

use longbox_rules::{CharacterId, Reason, Refusal, Secrecy, Telling};
use serde::{Deserialize, Serialize};

use crate::career::rewards::TRAINING;
use crate::figures::Figures;
use crate::proto::{PoolChanged, PoolCost};
use crate::sum::Sum;
use crate::time::clock;
use crate::{Decision, Table, powers};

/// Counted from the Round of the first spend.
pub const RECHARGE_ROUNDS: u32 = 5;

/// A pool, as a power gives it.
pub struct Pool {
    pub key: &'static str,
    pub label: &'static str,
    pub size: Sum,
}

/// The state of a pool that is not full.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Drained {
    pub left: i32,
    /// On the campaign's clock.
    pub recharges_at: u64,
}

impl Pool {
    pub fn left(&self, owner: Figures) -> i32 {
        let (drained, size) = (owner.character.drained.get(self.key), self.size.total());
        drained.map_or(size, |drained| drained.left.min(size))
    }
}

/// A character's pools. They recharge even while their powers are not at work.
pub fn of(owner: Figures) -> impl Iterator<Item = Pool> {
    let held = owner.character.sheet.powers.iter();
    held.filter_map(move |held| {
        let mut pool = (powers::named(&held.name)?.pool)(owner, held)?;
        let bonuses = owner.character.sheet.pool_bonuses.iter();
        let trained = bonuses.filter(|bonus| bonus.name == pool.key);
        pool.size
            .add(TRAINING, trained.map(|bonus| bonus.amount).sum());
        Some(pool)
    })
}

fn named(owner: Figures, key: &str) -> Option<Pool> {
    of(owner).find(|pool| pool.key == key)
}

/// The points left in a pool; 0 if the character has no such pool.
pub fn left(owner: Figures, key: &str) -> i32 {
    named(owner, key).map_or(0, |pool| pool.left(owner))
}

/// When a pool will be full again, in words; `None` if it is full.
pub fn recharge(owner: Figures, key: &str) -> Option<String> {
    let drained = owner.character.drained.get(key)?;
    Some(clock::describe(owner.table, drained.recharges_at))
}

/// Why a character cannot pay `cost`, for someone who may see their sheet.
pub fn objection(table: &Table, who: CharacterId, cost: &PoolCost) -> Option<Refusal> {
    let owner = Figures::of(table, who);
    let (name, pool, left) = (table.name(who), &cost.pool, left(owner, &cost.pool));
    (left < cost.points).then(|| {
        let message = format!("That takes {} {pool}, and {name} has {left}.", cost.points);
        let hint = match recharge(owner, pool) {
            Some(when) if table.game.fight.is_some() => format!("It recharges {when}."),
            Some(when) => format!("It recharges {when}; the referee's `wait` lets time pass."),
            None => "Spend less.".to_owned(),
        };
        Refusal::new(Reason::CannotAfford, message, hint).rule("GH-R25")
    })
}

/// Pays `cost`, or as much of it as there is.
pub fn spend(cx: &mut Decision, who: CharacterId, cost: &PoolCost) {
    let left = left(Figures::of(cx, who), &cost.pool);
    set(cx, who, &cost.pool, (left - cost.points).max(0));
}

/// Leaves `after` points in a pool. A recharge that is under way keeps its time.
pub fn set(cx: &mut Decision, who: CharacterId, key: &str, after: i32) {
    let owner = Figures::of(cx, who);
    let Some(pool) = named(owner, key) else {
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
    let text = format!("{} {before} → {after}", pool.label);
    let telling = Telling::detail([who], cx.name(who), text).seen_by(Secrecy::Sheet(who));
    cx.record(changed, telling);
}

/// Refills the pools whose time has come.
pub fn recharge_those_due(cx: &mut Decision) {
    let mut due = Vec::new();
    for who in cx.roster.iter().map(|found| found.id) {
        let owner = Figures::of(cx, who);
        let is_due = |pool: &Pool| {
            let drained = owner.character.drained.get(pool.key);
            drained.is_some_and(|drained| drained.recharges_at <= cx.game.clock)
        };
        due.extend(of(owner).filter(is_due).map(|pool| (who, pool)));
    }
    for (who, pool) in due {
        set(cx, who, pool.key, pool.size.total());
    }
}
