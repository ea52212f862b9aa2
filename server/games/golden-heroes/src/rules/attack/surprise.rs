//! Surprise, which bars any response and is spent by one attack (GH-TIME-08).

use longbox_rules::{Refusal, Telling};

use crate::forbidden;
use crate::model::{Checking, Table};
use crate::proto::{Attack, Situation, Stat, Surprised};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;

fn is_claimed(plan: &Plan) -> bool {
    plan.order
        .situation
        .is_some_and(|situation| situation.surprise)
}

/// The rule against surprising someone who already knows of the attacker.
pub fn objection(table: &Table, plan: &Plan) -> Option<Refusal> {
    let (attacker, target) = (plan.attacker, plan.target);
    (is_claimed(plan) && table.game.approaches.has_surprised(attacker, target)).then(|| {
        let [attacker, target] = [attacker, target].map(|who| table.name(who));
        forbidden(
            "GH-TIME-08",
            format!("{target} is already aware of {attacker}."),
            "Leave out --surprise; if they have lost track, the referee can --force it.",
        )
    })
}

/// Whether nothing can come at someone without their knowing.
pub fn is_forewarned(target: Stats) -> bool {
    target.get(Stat::Alertness) > 0 && !target.character.is_down()
}

/// The situation that an order claims. The surprised are unaware too, and the forewarned are neither
/// (GH-R43). Claiming otherwise is no error, since the attacker need not know what they are.
pub fn as_it_stands(target: Stats, order: &Attack) -> Situation {
    let mut situation = order.situation.unwrap_or_default();
    situation.unaware |= situation.surprise;
    if situation.unaware && is_forewarned(target) {
        (situation.surprise, situation.unaware) = (false, false);
    }
    situation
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
    if plan.situation.surprise {
        let surprised = Surprised {
            attacker: attacker.0,
            target: target.0,
        };
        cx.record(surprised, |table| tell(table, "cannot respond"));
    } else if is_claimed(plan) {
        cx.remark(|table| tell(table, "is not surprised"));
    }
}
