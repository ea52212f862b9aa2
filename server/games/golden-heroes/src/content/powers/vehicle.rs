//! Vehicle (GH-POW-vehicle): `vehicle:gadget=energy-attack`. A power that is fitted to it as a gadget
//! works only while its owner is aboard.

use crate::model::frames::Frames;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::power::{Detail, MakingHooks, Power, SheetHooks};
use crate::stats::hooks::uses::Switch;

const GADGET: &str = "gadget";

pub const POWER: Power = Power {
    switch: Some(Switch {
        time: Frames::ONE,
        ..Switch::showing("aboard")
    }),
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: GADGET,
            most: 20,
        }],
        houses: GADGET,
        asks: &[Ask::optional(GADGET, &[]).among(ask::other_powers)],
        ..SheetHooks::NONE
    },
    making: MakingHooks::ITEM,
    ..Power::named("vehicle")
};
