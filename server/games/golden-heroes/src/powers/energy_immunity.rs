//! Energy Immunity (GH-POW-energy-immunity): no harm from one type of energy.

use longbox_rules::Decided;

use super::energy_attack::ENERGY_TYPE;
use super::{Ask, Detail, Power, ask, held};
use crate::Decision;
use crate::figures::Figures;
use crate::harm::{self, HarmInFlight, Protection, Reduction};
use crate::proto::{Hits, Layer};

const KEY: &str = "energy-immunity";

pub const POWER: Power = Power {
    details: &[Detail::Choice {
        key: ENERGY_TYPE,
        most: 1,
    }],
    protection: Some(Protection {
        layer: Layer::Immunity,
        apply,
    }),
    asks: &[Ask::one(ENERGY_TYPE, ask::ENERGIES).open()],
    ..Power::named(KEY)
};

/// Whether a character is immune to a type of energy.
pub fn protects(owner: Figures, energy: &str) -> bool {
    (owner.power(KEY))
        .is_some_and(|immunity| held::choices(immunity, ENERGY_TYPE).any(|own| own == energy))
}

fn apply(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if protects(Figures::of(cx, harm.victim), &harm.energy_type) {
        let reduction = Reduction {
            layer: Layer::Immunity,
            cause: "immunity",
            working: format!("{} does no harm", harm.energy_type),
            after: Hits::default(),
            eases_push_back: true,
        };
        harm::reduce(cx, harm, reduction);
    }
    Ok(())
}
