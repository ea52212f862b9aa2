//! Surprise, which bars any response and is spent by one attack (GH-TIME-08).

use longbox_rules::Telling;

use crate::forbidden;
use crate::model::{Decision, Table};
use crate::proto::{Stat, Surprised};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;

fn is_claimed(plan: &Plan) -> bool {
    plan.order
        .situation
        .is_some_and(|situation| situation.surprise)
}

/// Objects to surprising someone who already knows of the attacker.
pub fn check(table: &Table, plan: &mut Plan) {
    if is_claimed(plan)
        && table
            .game
            .approaches
            .has_surprised(plan.attacker, plan.target)
    {
        plan.objections.push(forbidden(
            "GH-TIME-08",
            format!(
                "{} is already aware of {}.",
                table.name(plan.target),
                table.name(plan.attacker)
            ),
            "Leave out --surprise; if they have lost track, the referee can --force it.",
        ));
    }
}

/// Whether the attack takes its target by surprise. Claiming so against the alert is no error, since
/// the attacker need not know what they are.
pub fn succeeds(table: &Table, plan: &Plan) -> bool {
    is_claimed(plan) && Stats::of(table, plan.target).get(Stat::Alertness) <= 0
}

/// Tells how a surprise went, once the attack is declared.
pub fn spring(cx: &mut Decision, plan: &Plan) {
    let (parties, name) = ([plan.attacker, plan.target], cx.name(plan.target));
    if succeeds(cx, plan) {
        let telling = Telling::detail(parties, "surprise", format!("{name} cannot respond"));
        cx.record(
            Surprised {
                attacker: plan.attacker.0,
                target: plan.target.0,
            },
            telling,
        );
    } else if is_claimed(plan) {
        cx.remark(Telling::detail(
            parties,
            "surprise",
            format!("{name} is not surprised"),
        ));
    }
}
