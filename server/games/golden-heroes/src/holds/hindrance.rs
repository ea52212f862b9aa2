//! What holding and being held do to a character's figures (GH-DMG-08, GH-RESP-12, GH-R15).

use longbox_rules::{CharacterId, Vitals};

use super::{is_bear_hug, is_grapple, is_kept_up, victim};
use crate::attack::plan::Plan;
use crate::character::somebody;
use crate::figures::Figures;
use crate::proto::{Hold, HoldKind, Stat};
use crate::sizes::Size;
use crate::sum::{Sum, modifier};
use crate::{Table, forbidden};

const HELD: &str = "held";
/// The powers whose attacks need no limbs.
const MENTAL_POWERS: [&str; 2] = ["psi", "field-manipulation"];
/// GH-STRIKE-03
const RESTRAINED: i32 = 4;

/// Adds to the working of a stat. Strike Modifiers count on a parry too.
pub fn modify(owner: Figures, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::Strike => sum.add(HELD, -points(owner.table, owner.who)),
        Stat::Dodge => sum.add(HELD, -(points(owner.table, owner.who) / 10)),
        Stat::Move => {
            sum.add(HELD, -(points(owner.table, owner.who) / 2));
            carry(owner, sum);
        }
        _ => {}
    }
}

/// The hypothetical damage that a character is under.
fn points(table: &Table, who: CharacterId) -> i32 {
    let hindering = (table.game.holds.on(who)).filter(|(_, hold)| hinders(hold.kind()));
    hindering.fold(0, |total, (_, hold)| total.saturating_add(hold.points))
}

pub fn hinders(kind: HoldKind) -> bool {
    matches!(
        kind,
        HoldKind::HypotheticalGrapple | HoldKind::WeaponGrapple | HoldKind::Binding
    )
}

/// Either party to a hold moves only by carrying the other (GH-STRIKE-12, GH-RESP-12).
fn carry(owner: Figures, sum: &mut Sum) {
    let holds = &owner.table.game.holds;
    let mut load = None;
    for (_, hold) in holds.on(owner.who).chain(holds.by(owner.who)) {
        match hold.kind() {
            HoldKind::Contact | HoldKind::Binding => {}
            HoldKind::Lift if victim(hold) == owner.who => sum.cap("lifted", 0),
            HoldKind::Lift => load = load.max(Some(Size::of(hold.size))),
            _ => load = load.max(Some(Size::PERSON)),
        }
    }
    let Some(load) = load else { return };
    let strength = owner.get(Stat::Strength);
    if strength < load.to_lift() {
        sum.cap("carrying", 0);
    } else if strength < load.to_throw() {
        sum.cap("carrying", sum.total() / 2);
    }
}

/// Unable to resist being grabbed or lifted (GH-STRIKE-08, GH-STRIKE-12).
pub fn is_helpless(table: &Table, who: CharacterId) -> bool {
    table.game.character(who).is_down()
        || (table.game.holds.on(who)).any(|(_, hold)| hold.kind() == HoldKind::Binding)
}

/// Allows in an attack for the holds that its attacker and its target are in.
pub fn aim(table: &Table, plan: &mut Plan) {
    let holds = &table.game.holds;
    if MENTAL_POWERS.contains(&plan.form.power.as_str()) {
        (plan.modifiers).retain(|found| found.name != HELD);
    }
    let restrained = (holds.on(plan.target)).any(|(_, hold)| {
        hold.holder != plan.attacker.0 && (is_grapple(hold.kind()) || hinders(hold.kind()))
    });
    if restrained && !plan.order.situation.is_some_and(|found| found.restrained) {
        (plan.modifiers).push(modifier("restrained", Stat::Strike, RESTRAINED));
    }

    let changes_hold = |hold: &Hold| victim(hold) == plan.target && plan.form.grip.is_some();
    let arms_are_full = holds.by(plan.attacker).any(|(_, hold)| {
        (is_bear_hug(hold.kind()) || hold.kind() == HoldKind::Lift) && !changes_hold(hold)
    });
    if arms_are_full && plan.form.power.is_empty() && plan.form.name != "foot" {
        let message = format!("{} has both arms full.", table.name(plan.attacker));
        let hint = "`let-go` first, or attack with a foot or a power.";
        plan.objections
            .push(forbidden("GH-STRIKE-09", message, hint));
    }
}

/// What the victim of a hold is said to be.
pub fn condition(kind: HoldKind) -> &'static str {
    match kind {
        HoldKind::Grab | HoldKind::Unspecified => "grabbed",
        HoldKind::RealGrapple | HoldKind::HypotheticalGrapple => "grappled",
        HoldKind::WeaponGrapple => "entangled",
        HoldKind::Contact => "in contact",
        HoldKind::Lift => "lifted",
        HoldKind::Binding => "bound",
    }
}

/// `12 points: strike and parry -12, Move -6, dodge -1`.
pub fn penalties(points: i32) -> String {
    let each = [
        ("strike and parry", points),
        ("Move", points / 2),
        ("dodge", points / 10),
    ];
    let felt = each.iter().filter(|(_, amount)| *amount > 0);
    let felt: Vec<String> = felt.map(|(what, by)| format!("{what} -{by}")).collect();
    match felt.as_slice() {
        [] => "no points".to_owned(),
        felt => format!("{points} points: {}", felt.join(", ")),
    }
}

/// Shows the holds that a character is in and has.
pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let name = |who| match table.roster.is_hidden(who) {
        true => "someone",
        false => table.name(who),
    };
    for (_, hold) in table.game.holds.on(who) {
        let by = somebody(hold.holder).map(|holder| format!("by {}", name(holder)));
        let felt = hinders(hold.kind()).then(|| penalties(hold.points));
        let detail: Vec<String> = by.into_iter().chain(felt).collect();
        vitals.condition(condition(hold.kind()), detail.join("; "));
    }
    for (_, hold) in table.game.holds.by(who) {
        let mut detail = name(victim(hold)).to_owned();
        if is_kept_up(hold.kind()) {
            detail.push_str("; `hold` keeps it up");
        }
        vitals.condition("holding", detail);
    }
}
