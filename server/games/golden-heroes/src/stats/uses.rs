//! The uses that a character's powers give them.

use crate::proto::HeldPower;
use crate::stats::derive::Stats;
use crate::stats::hooks::power::Power;
use crate::stats::hooks::uses::Use;

/// Every use that a character has, with its power.
pub fn of<'a>(
    owner: Stats<'a>,
) -> impl Iterator<Item = (&'static Power, &'a HeldPower, &'static Use)> {
    owner.usable_powers().flat_map(move |(power, held)| {
        let known = power
            .uses
            .iter()
            .filter(move |usage| (usage.known)(owner, held, usage));
        known.map(move |usage| (power, held, usage))
    })
}
