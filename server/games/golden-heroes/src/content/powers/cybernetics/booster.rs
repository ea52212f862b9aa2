//! A power booster (GH-POW-cyber-booster). Each Grade raises another power, as in
//! `cyber-booster:1:power=armour`, or adds 1d6 HTC to an attack, as in `cyber-booster:1:extra=sword`.

use longbox_rules::Refusal;

use crate::model::forms::{FIST, d6};
use crate::proto::{AttackForm, CharacterSheet, HeldPower, Term};
use crate::rules::sheet::grant;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, Detail, OPEN_ENDED, Power, SheetHooks,
};
use crate::stats::{held, powers};

const KEY: &str = "cyber-booster";
const RAISES: &str = "power";
const EXTRA: &str = "extra";
/// How many of the Grades named are already written on the sheet.
const APPLIED: &str = "applied";

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: RAISES,
                most: OPEN_ENDED as usize,
            },
            Detail::Choice {
                key: EXTRA,
                most: OPEN_ENDED as usize,
            },
            Detail::Number {
                key: APPLIED,
                least: 0,
                most: OPEN_ENDED as i32,
            },
        ],
        check: |booster| {
            held::choices(booster, RAISES).try_for_each(|power| powers::choose(power).map(drop))?;
            let boosts = Refusal::unless_within(
                "The number of boosts",
                booster.choices.len(),
                0,
                booster.grade as usize,
            );
            boosts
                .map(drop)
                .map_err(|no| no.rule("GH-POW-cyber-booster"))
        },
        after_all_written: fit,
        asks: &[
            Ask {
                needs: |booster| spare(booster, EXTRA),
                repeats: true,
                ..Ask::one(RAISES, &[]).among(raisable)
            },
            Ask {
                needs: |booster| spare(booster, RAISES),
                repeats: true,
                ..Ask::one(EXTRA, &[FIST]).open()
            },
        ],
        brings: RAISES,
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        // Each blast's dice are chosen as it is made, so these go on top then.
        before_own_attack: |_, booster, plan| boost(booster, &mut plan.form),
        strengthens: |_, booster, form| extra_dice(booster, form) > 0,
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        adjust_parries: |_, booster, forms| forms.iter_mut().for_each(|form| boost(booster, form)),
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

fn boost(booster: &HeldPower, form: &mut AttackForm) {
    let (extra, dice) = (extra_dice(booster, form), form.htc.unwrap_or_default());
    if extra > 0 {
        form.htc = Some(d6(dice.count + extra, dice.adds));
    }
}

fn extra_dice(booster: &HeldPower, form: &AttackForm) -> u32 {
    let boosts = held::choices(booster, EXTRA).filter(|&attack| attack == form.name);
    boosts.map(|_| 1).sum()
}

/// The Grades that have not gone to `other`.
fn spare(booster: &HeldPower, other: &str) -> usize {
    (booster.grade as usize).saturating_sub(held::choices(booster, other).count())
}

fn raisable(sheet: &CharacterSheet, _: &HeldPower) -> Vec<&'static str> {
    let own = sheet
        .powers
        .iter()
        .filter(|held| !held.name.starts_with("cyber"));
    let own = own.filter_map(|held| powers::named(&held.name));
    let raisable = own.filter(|power| grant::room_for(sheet, power).is_ok());
    raisable.map(|power| power.key).collect()
}

/// A power that is missing or at its top Grade gains nothing.
fn fit(booster: &HeldPower, sheet: &mut CharacterSheet) {
    let applied = held::number(booster, APPLIED).unwrap_or(0).unsigned_abs() as usize;
    let raised: Vec<&Power> = held::choices(booster, RAISES)
        .filter_map(powers::named)
        .collect();
    for found in &mut sheet.powers {
        for power in raised
            .iter()
            .skip(applied)
            .filter(|power| power.key == found.name)
        {
            found.grade = power.top_grade.min(found.grade + 1);
        }
        if found.name == KEY && !raised.is_empty() {
            found.numbers = vec![Term {
                name: APPLIED.to_owned(),
                amount: raised.len() as i32,
            }];
        }
    }
}
