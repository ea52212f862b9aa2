//! Claws (GH-POW-claws).

use crate::stats::hooks::power::{AttackHooks, Power};
use crate::stats::weapons;

pub const KEY: &str = "claws";

pub const POWER: Power = Power {
    attack: AttackHooks {
        add_attacks: |owner, _, forms| {
            forms.extend(weapons::of_power(owner, KEY, KEY, "one-handed-penetrative"))
        },
        ..AttackHooks::NONE
    },
    ..Power::named(KEY)
};
