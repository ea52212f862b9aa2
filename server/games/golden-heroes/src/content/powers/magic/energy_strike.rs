//! Energy Strike (GH-POW-spell-energy-strike): a blast of any split of dice that ignores dividers.

use super::{SCHOOL, astral};
use crate::content::powers::arts;
use crate::forbidden;
use crate::model::forms::d6;
use crate::model::frames::Frames;
use crate::proto::{AttackClass, AttackForm, HeldPower, Quality};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;

pub const KEY: &str = "energy-strike";
const POINTS_PER_DIE: i32 = 2;

/// Adds a strike of one die, which is what a parry uses.
pub fn arm(_: Stats, held: &HeldPower, forms: &mut Vec<AttackForm>) {
    if !arts::knows(held, KEY) {
        return;
    }
    let mut form = AttackForm {
        name: KEY.to_owned(),
        power: SCHOOL.key.to_owned(),
        attack_class: AttackClass::Energy.into(),
        weapon_class: 3,
        half_frames: Frames::ACTION.halves(),
        range: 20,
        qualities: vec![Quality::ChosenDice.into(), Quality::IgnoresDividers.into()],
        ..AttackForm::default()
    };
    load(&mut form, held, 1, 0);
    forms.push(form);
}

/// Loads the dice that were declared; with none declared, all that can be paid for, as HTC.
pub fn aim(owner: Stats, held: &HeldPower, plan: &mut Plan) {
    if plan.form.name != KEY {
        return;
    }
    let (htc, htk) = match (plan.order.htc_dice, plan.order.htk_dice) {
        (None, None) => {
            let points = arts::affordable(owner, held, KEY).min(astral::ceiling(owner));
            ((points / POINTS_PER_DIE).max(1).unsigned_abs(), 0)
        }
        (htc, htk) => (htc.unwrap_or(0), htk.unwrap_or(0)),
    };
    let paid = load(&mut plan.form, held, htc, htk);
    plan.objections.extend(arts::over_the_cap(held, paid));
    if paid == 0 {
        let rule = "GH-POW-spell-energy-strike";
        plan.objections.push(forbidden(
            rule,
            "That strike has no dice.",
            "Give it at least one.",
        ));
    }
}

/// The full cost of a strike.
pub fn points(form: &AttackForm) -> i32 {
    let dice: u32 = form
        .htc
        .iter()
        .chain(&form.htk)
        .map(|dice| dice.count)
        .sum();
    dice.cast_signed() * POINTS_PER_DIE
}

/// Gives the points to be paid.
fn load(form: &mut AttackForm, held: &HeldPower, htc: u32, htk: u32) -> i32 {
    (form.htc, form.htk) = (Some(d6(htc, 0)), Some(d6(htk, 0)));
    let paid = arts::payable(held, KEY, points(form));
    form.cost = Some(SCHOOL.cost(paid));
    paid
}
