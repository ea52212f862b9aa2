//! Surprise, which bars any response and is spent by one attack (GH-TIME-08).

use longbox_rules::Telling;

use crate::forbidden;
use crate::model::{Checking, Table};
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
pub fn spring(cx: &mut Checking, plan: &Plan) {
    let (attacker, target) = (plan.attacker, plan.target);
    let tell = |table: &Table, how| {
        Telling::detail(
            [attacker, target],
            "surprise",
            format!("{} {how}", table.name(target)),
        )
    };
    if succeeds(cx, plan) {
        let surprised = Surprised {
            attacker: attacker.0,
            target: target.0,
        };
        cx.record(surprised, |table| tell(table, "cannot respond"));
    } else if is_claimed(plan) {
        cx.remark(|table| tell(table, "is not surprised"));
    }
}
