//! Vehicle (GH-POW-vehicle): `vehicle:gadget=energy-attack`. A power that is fitted to it as a gadget
//! works only while its owner is aboard.

use super::{Ask, Detail, Power, ask};
use crate::time::Frames;
use crate::uses::switch::Switch;

const GADGET: &str = "gadget";

pub const POWER: Power = Power {
    details: &[Detail::Choice {
        key: GADGET,
        most: 20,
    }],
    houses: GADGET,
    switch: Some(Switch {
        time: Frames::ONE,
        ..Switch::showing("aboard")
    }),
    asks: &[Ask::optional(GADGET, &[]).among(ask::other_powers)],
    ..Power::named("vehicle")
};
