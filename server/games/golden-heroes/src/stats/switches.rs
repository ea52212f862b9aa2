//! The powers that a character can switch on and off.

use crate::proto::HeldPower;
use crate::stats::derive::Stats;
use crate::stats::hooks::power::Power;
use crate::stats::hooks::uses::Switch;

/// The powers that a character can switch, which leaves out any that are lent to them.
pub fn of<'a>(owner: Stats<'a>) -> impl Iterator<Item = (&'static Power, &'a HeldPower, Switch)> {
    owner
        .own_powers()
        .filter_map(|(power, held)| Some((power, held, power.switch?)))
}
