//! What holds do to an attack, and who cannot resist one (GH-STRIKE-08, GH-STRIKE-09).

use longbox_rules::CharacterId;

use crate::forbidden;
use crate::model::holds::{is_bear_hug, is_grapple, victim};
use crate::model::sum::modifier;
use crate::model::{Table, forms};
use crate::proto::{Hold, HoldKind, Stat};
use crate::rules::able;
use crate::stats::holds;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;

/// GH-STRIKE-03
const RESTRAINED: i32 = 4;

/// Unable to resist being grabbed or lifted (GH-STRIKE-08, GH-STRIKE-12).
pub fn is_helpless(table: &Table, who: CharacterId) -> bool {
    is_bound(table, who) || !able::can(table, who, Deed::Stir)
}

/// Like [`is_helpless`], as far as an onlooker can tell.
pub fn seems_helpless(table: &Table, who: CharacterId) -> bool {
    is_bound(table, who) || !able::seems_able(table, who, Deed::Stir)
}

fn is_bound(table: &Table, who: CharacterId) -> bool {
    (table.game.holds.on(who)).any(|(_, hold)| hold.kind() == HoldKind::Binding)
}

/// Allows in an attack for the holds that its attacker and its target are in.
pub fn aim(table: &Table, plan: &mut Plan) {
    let holds = &table.game.holds;
    let restrained = (holds.on(plan.target)).any(|(_, hold)| {
        hold.holder != plan.attacker.0 && (is_grapple(hold.kind()) || holds::hinders(hold.kind()))
    });
    if restrained && !plan.situation.restrained {
        (plan.modifiers).push(modifier("restrained", Stat::Strike, RESTRAINED));
    }

    let changes_hold = |hold: &Hold| victim(hold) == plan.target && plan.form.grip.is_some();
    let arms_are_full = holds.by(plan.attacker).any(|(_, hold)| {
        (is_bear_hug(hold.kind()) || hold.kind() == HoldKind::Lift) && !changes_hold(hold)
    });
    if arms_are_full && plan.form.power.is_empty() && plan.form.name != forms::FOOT {
        let message = format!("{} has both arms full.", table.name(plan.attacker));
        let hint = "`let-go` first, or attack with a foot or a power.";
        plan.objections
            .push(forbidden("GH-STRIKE-09", message, hint));
    }
}
