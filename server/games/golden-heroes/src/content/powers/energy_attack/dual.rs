//! Dual Blast (GH-POW-energy-dual): one blast, shared between two targets.

use super::MOST_APART;
use crate::forbidden;
use crate::model::forms::d6;
use crate::proto::AttackForm;
use crate::stats::hooks::attack::Plan;

/// Gives the second target their share of the dice. The whole cost stays with the first.
pub fn split(plan: &mut Plan, htc: u32, htk: u32) {
    let order = plan.order;
    // Half of a single die of each kind would be nothing.
    let half_htk = if (htc, htk) == (1, 1) { 1 } else { htk / 2 };
    let wanted = (
        order.second_htc_dice.unwrap_or(htc / 2),
        order.second_htk_dice.unwrap_or(half_htk),
    );
    let second = (wanted.0.min(htc), wanted.1.min(htk));
    let first = (htc - second.0, htk - second.1);

    let mut object = |message: String, hint: String| {
        (plan.objections).push(forbidden("GH-POW-energy-dual", message, hint));
    };
    // Each share is an attack of its own, and keeps to the spread of any blast.
    let is_a_blast = |(htc, htk): (u32, u32)| htc + htk > 0 && htc.abs_diff(htk) <= MOST_APART;
    if second != wanted || !is_a_blast(first) || !is_a_blast(second) {
        object(
            format!("{htc} dice of HTC and {htk} of HTK cannot be split like that."),
            format!("Give each target some dice, with the two kinds at most {MOST_APART} apart."),
        );
    }
    if order.also_caught.len() > 1 {
        object(
            "A dual blast has two targets.".into(),
            "Give --also once.".into(),
        );
    }

    plan.second_form = Some(AttackForm {
        htc: Some(d6(second.0, 0)),
        htk: Some(d6(second.1, 0)),
        cost: None,
        ..plan.form.clone()
    });
    plan.form.htc = Some(d6(first.0, 0));
    plan.form.htk = Some(d6(first.1, 0));
}
