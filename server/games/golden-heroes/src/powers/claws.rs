//! Claws (GH-POW-claws).

use super::Power;
use crate::weapons;

const KEY: &str = "claws";

pub const POWER: Power = Power {
    arm: |owner, _, forms| {
        forms.extend(weapons::of_power(owner, KEY, KEY, "one-handed-penetrative"))
    },
    ..Power::named(KEY)
};
