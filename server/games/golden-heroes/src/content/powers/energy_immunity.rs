//! Energy Immunity (GH-POW-energy-immunity): no harm from one type of energy.

use longbox_rules::Decided;

use crate::content::powers::energy_attack::ENERGY_TYPE;
use crate::model::Decision;
use crate::model::harm::HarmInFlight;
use crate::proto::{Hits, Layer};
use crate::rules::harm::{self, Reduction};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::attack::Protection;
use crate::stats::hooks::power::{DefenceHooks, Detail, Power, SheetHooks};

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
        protection: Some(Protection {
            layer: Layer::Immunity,
            apply,
        }),
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

/// Whether a character is immune to a type of energy.
pub fn protects(owner: Stats, energy: &str) -> bool {
    (owner.power(KEY))
        .is_some_and(|immunity| held::choices(immunity, ENERGY_TYPE).any(|own| own == energy))
}

fn apply(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if protects(Stats::of(cx, harm.victim), &harm.energy_type) {
        let reduction = Reduction {
            layer: Layer::Immunity,
            cause: "immunity",
            working: format_args!("{} does no harm", harm.energy_type),
            after: Hits::default(),
            eases_push_back: true,
        };
        harm::reduce(cx, harm, reduction);
    }
    Ok(())
}
