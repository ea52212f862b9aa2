//! Magic (GH-POW-magic). Each spell has a file of its own, and its uses are listed here.

pub mod astral;
pub mod conjuring;
mod dispel;
mod energy_strike;
mod enhancement;
mod hallucinations;
pub mod hypnosis;
mod information;
pub mod restraint;
mod shield;

use super::Power;
use super::arts::{self, School, sheet};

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
    details: &sheet::details(&SCHOOL),
    check: sheet::check,
    complete: sheet::roll_extra_points,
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
    reprice: arts::reprice,
    stakes: &[dispel::STAKES, hypnosis::STAKES],
    arm: energy_strike::arm,
    aim: energy_strike::aim,
    asks: &sheet::asks(&SCHOOL),
    ..Power::named(SCHOOL.key)
};
