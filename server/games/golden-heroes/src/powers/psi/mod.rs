//! Psi (GH-POW-psi). Each psi power has a file of its own, and its uses are listed here.

mod blast;
pub mod control;
pub mod hallucinations;
mod mind_war;
mod precognition;
mod telekinesis;
mod telempathy;
mod telepathy;
mod transmutation;
mod willing;

use super::Power;
use super::arts::{self, School, sheet};
use crate::figures::Figures;

pub const SCHOOL: School = School {
    key: "psi",
    label: "Psi",
    rule: "GH-POW-psi",
    noun: "power",
    prefix: "GH-POW-psi-",
    strikes: &[],
};

pub const POWER: Power = Power {
    top_grade: 3,
    details: &sheet::details(&SCHOOL),
    check: sheet::check,
    complete: sheet::roll_extra_points,
    pool: sheet::pool,
    uses: &[
        blast::USE,
        control::USE,
        hallucinations::USE,
        mind_war::USE,
        precognition::USE,
        telekinesis::LIFT,
        telekinesis::SPOIL_AIM,
        telempathy::USE,
        telepathy::READ,
        telepathy::SEND,
        transmutation::USE,
        arts::invention("invented-psi", SCHOOL.rule),
    ],
    reprice: arts::reprice,
    stakes: &[
        blast::STAKES,
        control::STAKES,
        control::RENEWAL,
        hallucinations::STAKES,
        mind_war::STAKES,
        telepathy::STAKES,
    ],
    arm: |owner, held, forms| {
        forms.extend(control::touch(owner, held));
        forms.extend(hallucinations::phantoms(owner));
    },
    aim: |owner, _, plan| {
        control::aim(owner, plan);
        hallucinations::aim(plan);
    },
    landed: |cx, attack, harm| {
        control::landed(cx, attack, harm);
        hallucinations::landed(cx, attack, harm);
        Ok(())
    },
    asks: &sheet::asks(&SCHOOL),
    ..Power::named(SCHOOL.key)
};

/// Whether someone has Psi, at work or not.
fn is_psychic(who: Figures) -> bool {
    who.character
        .sheet
        .powers
        .iter()
        .any(|held| held.name == SCHOOL.key)
}
