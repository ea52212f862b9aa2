//! A character's pools, and what is left in them (GH-R25).

use crate::model::sum::Sum;
use crate::stats::career::TRAINING;
use crate::stats::derive::Stats;

/// A pool, as a power gives it.
pub struct Pool {
    pub key: &'static str,
    pub label: &'static str,
    pub size: Sum,
}

impl Pool {
    pub fn left(&self, owner: Stats) -> i32 {
        let (drained, size) = (owner.character.drained.get(self.key), self.size.total());
        drained.map_or(size, |drained| drained.left.min(size))
    }
}

/// A character's pools. They recharge even while their powers are not at work.
pub fn of(owner: Stats) -> impl Iterator<Item = Pool> {
    owner.written_powers().filter_map(move |(power, held)| {
        let mut pool = (power.pool)(owner, held)?;
        let bonuses = owner.character.sheet.pool_bonuses.iter();
        let trained = bonuses.filter(|bonus| bonus.name == pool.key);
        pool.size
            .add(TRAINING, trained.map(|bonus| bonus.amount).sum());
        Some(pool)
    })
}

pub fn named(owner: Stats, key: &str) -> Option<Pool> {
    of(owner).find(|pool| pool.key == key)
}

/// The points left in a pool; 0 if the character has no such pool.
pub fn left(owner: Stats, key: &str) -> i32 {
    named(owner, key).map_or(0, |pool| pool.left(owner))
}
