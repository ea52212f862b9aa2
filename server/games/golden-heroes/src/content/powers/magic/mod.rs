//! Magic (GH-POW-magic). Each spell has a file of its own, and its uses are listed here.

pub mod astral;
pub mod conjuring;
pub mod dispel;
pub mod energy_strike;
pub mod enhancement;
pub mod hallucinations;
pub mod hypnosis;
pub mod information;
pub mod restraint;
pub mod shield;

use crate::content::powers::arts::{self, School, sheet};
use crate::stats::hooks::power::{AttackHooks, MakingHooks, Power, SheetHooks, TimeHooks};

pub const SCHOOL: School = School {
    key: "magic",
    label: "Magic",
    rule: "GH-POW-magic",
    noun: "spell",
    prefix: "GH-POW-spell-",
    strikes: &[energy_strike::KEY],
};

pub const POWER: Power = Power {
    top_grade: 3,
    plain_effects: &[conjuring::INSTRUCTED, shield::BROKEN_WALL],
    pool: sheet::pool,
    uses: &[
        astral::CAST,
        conjuring::CAST,
        conjuring::INSTRUCT,
        dispel::CAST,
        enhancement::CAST,
        hallucinations::CAST,
        hallucinations::ANIMATE,
        hypnosis::CAST,
        information::CAST,
        information::CONCEAL,
        restraint::CAST,
        shield::CAST,
        shield::CAST_WALL,
        arts::invention("invented-spell", SCHOOL.rule),
    ],
    before_own_use: arts::reprice,
    stakes: &[dispel::STAKES, hypnosis::STAKES],
    sheet: SheetHooks {
        details: &sheet::details(&SCHOOL),
        check: sheet::check,
        before_play: sheet::roll_extra_points,
        asks: &sheet::asks(&SCHOOL),
        ..SheetHooks::NONE
    },
    making: MakingHooks {
        takes_second_roll: true,
        ..MakingHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: energy_strike::arm,
        before_own_attack: energy_strike::aim,
        ..AttackHooks::NONE
    },
    time: TimeHooks {
        follower: Some(conjuring::CREATURE),
        ..TimeHooks::NONE
    },
    ..Power::named(SCHOOL.key)
};
