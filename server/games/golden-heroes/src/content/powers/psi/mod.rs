//! Psi (GH-POW-psi). Each psi power has a file of its own, and its uses are listed here.

pub mod blast;
pub mod control;
pub mod hallucinations;
pub mod mind_war;
pub mod precognition;
pub mod telekinesis;
pub mod telempathy;
pub mod telepathy;
pub mod transmutation;
pub mod willing;

use crate::content::powers::arts::{self, School, sheet};
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{AttackHooks, MakingHooks, Power, SheetHooks};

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
    before_own_use: arts::reprice,
    stakes: &[
        blast::STAKES,
        control::STAKES,
        control::RENEWAL,
        hallucinations::STAKES,
        mind_war::STAKES,
        telepathy::STAKES,
    ],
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
        add_attacks: |owner, held, forms| {
            forms.extend(control::touch(owner, held));
            forms.extend(hallucinations::phantoms(owner));
        },
        before_own_attack: |owner, _, plan| {
            control::aim(owner, plan);
            hallucinations::aim(plan);
        },
        after_own_hit: |cx, attack, harm| {
            control::landed(cx, attack, harm);
            hallucinations::landed(cx, attack, harm);
            Ok(())
        },
        takes_a_hand: |form| form.name == control::USE.name,
        needs_no_limbs: true,
        ..AttackHooks::NONE
    },
    ..Power::named(SCHOOL.key)
};

/// Whether someone has Psi, at work or not.
pub fn is_psychic(who: Stats) -> bool {
    who.character
        .sheet
        .powers
        .iter()
        .any(|held| held.name == SCHOOL.key)
}
