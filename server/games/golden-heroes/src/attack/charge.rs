//! Charging into combat (GH-STRIKE-07).

use longbox_rules::{Decided, Reason, Refusal};

use super::plan::Plan;
use crate::figures::Figures;
use crate::proto::{Attack, Charge, Condition, Stat};
use crate::sum::modifier;
use crate::time::{Frames, slots};
use crate::weapons::{FIST, FOOT, d6};
use crate::{Decision, forbidden, tables};

const RULE: &str = "GH-STRIKE-07";
/// In metres.
const LEAST_RUN_UP: i64 = 4;

/// Whether the last thing that a character did in a fight was to move far enough.
fn has_run_up(charger: Figures) -> bool {
    charger.table.game.approaches.run_up(charger.who) >= LEAST_RUN_UP
        && !charger.character.is(Condition::Prone)
}

/// `orders`, and after a run-up each kind of charge with each, for `options` to sift.
pub fn with_charges(charger: Figures, orders: Vec<Attack>) -> Vec<Attack> {
    if !has_run_up(charger) {
        return orders;
    }
    let kinds = [Charge::Unspecified, Charge::Plain, Charge::HeavyBlow];
    let charged = |order: Attack| {
        kinds.map(|kind| Attack {
            charge: kind.into(),
            ..order.clone()
        })
    };
    orders.into_iter().flat_map(charged).collect()
}

pub fn apply(charger: Figures, plan: &mut Plan) -> Decided {
    let charge = Charge::try_from(plan.order.charge).map_err(|_| {
        Refusal::new(
            Reason::BadValue,
            "That kind of charge is unknown.",
            "Use one that this server's protos list.",
        )
    })?;
    if charge == Charge::Unspecified {
        return Ok(());
    }
    let (name, form) = (charger.table.name(charger.who), &plan.form);
    let heavy = charge == Charge::HeavyBlow;
    let leave_it_out = "Leave out the charge.";
    let objection = if !charger.character.sheet.superpowered {
        Some((
            format!("{name} has no superpowers, and gains nothing by charging."),
            leave_it_out,
        ))
    } else if !tables::is_melee(form.attack_class()) {
        Some((
            format!("A charge ends in melee, which `{}` is not.", form.name),
            leave_it_out,
        ))
    } else if heavy && ![FIST, FOOT].contains(&form.name.as_str()) {
        Some((
            "A charge's heavy blow is struck with fist or foot.".to_owned(),
            "Add `--with fist`, or use --charge.",
        ))
    } else if charger.table.game.fight.is_some() && !has_run_up(charger) {
        Some((
            format!("{name} has not just moved {LEAST_RUN_UP} m."),
            "`move` first, for as many Frames as that takes.",
        ))
    } else {
        None
    };
    plan.objections
        .extend(objection.map(|(message, hint)| forbidden(RULE, message, hint)));
    plan.modifiers
        .push(modifier("charge", Stat::Damage, charger.get(Stat::Charge)));
    if heavy {
        plan.form.htc = Some(d6(2, 6));
        plan.form.htk = Some(d6(1, 0));
    }
    Ok(())
}

/// Charges the Frame that follows a heavy blow, whether or not it hits.
pub fn recover(cx: &mut Decision, plan: &Plan) {
    if plan.order.charge() == Charge::HeavyBlow {
        slots::lose(cx, plan.attacker, Frames::ONE, "to recover");
    }
}
