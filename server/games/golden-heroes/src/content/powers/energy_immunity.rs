//! Energy Immunity (GH-POW-energy-immunity): no harm from one type of energy.

use crate::content::powers::energy_attack::ENERGY_TYPE;
use crate::proto::HeldPower;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::power::{DefenceHooks, Detail, Power, SheetHooks};
use crate::stats::hooks::touch::{Proof, Touch};

const KEY: &str = "energy-immunity";

pub const POWER: Power = Power {
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: ENERGY_TYPE,
            most: 1,
        }],
        asks: &[Ask::one(ENERGY_TYPE, ask::ENERGIES).open()],
        ..SheetHooks::NONE
    },
    defence: DefenceHooks {
        proof,
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

fn proof(_: Stats, immunity: &HeldPower, touch: Touch) -> Option<Proof> {
    let mut types = held::choices(immunity, ENERGY_TYPE);
    matches!(touch, Touch::Harm(blow) if types.any(|own| blow.is_of(own))).then_some(Proof {
        cause: "immunity",
        working: "that energy does no harm",
    })
}
