//! Turning a planned attack into a grab or a grapple (GH-STRIKE-08 to GH-STRIKE-10).

use longbox_rules::{Decided, Reason, Refusal};

use super::hindrance;
use crate::forbidden;
use crate::model::Table;
use crate::model::forms::{self, FIST, d6};
use crate::model::frames::Frames;
use crate::model::holds::{is_bear_hug, is_kept_up};
use crate::model::limits::MAX_DEFENCE_CLASS;
use crate::proto::{Attack, AttackForm, Grip, HoldKind, Pull, Quality, Stat};
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Limbs, Plan};

/// The keyword of an attack that is a grapple by nature, such as a snake's coils.
pub const GRAPPLE: &str = "grapple";
/// The attacks that are made with bare hands, best for a hold first.
const BARE: [&str; 3] = [GRAPPLE, "chop", FIST];

/// The order for a grab with a bare hand.
pub fn grab() -> Attack {
    let grip = Grip {
        kind: HoldKind::Grab.into(),
        ..Grip::default()
    };
    Attack {
        grip: Some(grip),
        ..Attack::default()
    }
}

/// The keyword of the attack that an order is made with.
pub fn form_named<'a>(attacker: Stats, order: &'a Attack) -> &'a str {
    match order.grip {
        Some(_) if order.form.is_empty() => bare_handed(attacker),
        _ => &order.form,
    }
}

/// The attack that a character takes hold with when none is named.
pub fn bare_handed(owner: Stats) -> &'static str {
    let forms = arsenal::of(owner);
    let has = |key: &&str| forms.iter().any(|form| form.name == *key);
    BARE.into_iter().find(has).unwrap_or(FIST)
}

/// Gives a plan the grip that its order or its form calls for, and allows for the holds that its
/// attacker and its target are in.
pub fn aim(table: &Table, plan: &mut Plan) -> Decided {
    let by_nature = (plan.form.name == GRAPPLE).then(|| Grip {
        kind: HoldKind::RealGrapple.into(),
        ..Grip::default()
    });
    match plan.order.grip.or(by_nature) {
        Some(grip) if grip.kept_up => return keep_up(table, plan, grip.pull()),
        Some(grip) => reach_for(table, plan, grip)?,
        None => {}
    }
    hindrance::aim(table, plan);
    Ok(())
}

/// What follows the attacker's name in a headline, if the attack is a grab or a grapple.
pub fn headline(form: &AttackForm, target: &str) -> Option<String> {
    let grip = form.grip?;
    Some(match (grip.kind(), grip.kept_up, grip.pull()) {
        (_, true, Pull::Topple) => format!("tries to pull {target} over"),
        (_, true, Pull::Disarm) => format!("tries to disarm {target}"),
        (_, true, Pull::Unspecified) => format!("keeps hold of {target}"),
        (HoldKind::Grab, ..) => format!("grabs at {target}"),
        (HoldKind::WeaponGrapple, ..) => format!("grapples {target} with {}", form.name),
        (HoldKind::Contact, ..) => return None,
        _ => format!("grapples {target}"),
    })
}

fn reach_for(table: &Table, plan: &mut Plan, asked: Grip) -> Decided {
    if let Some(class) = asked.defence_class {
        Refusal::unless_within("The Defence Class", class, 1, MAX_DEFENCE_CLASS)?;
    }
    let bare = BARE.contains(&plan.form.name.as_str());
    let mut grip = Grip {
        defence_class: asked.defence_class,
        ..Grip::default()
    };
    match asked.kind() {
        kind if bare && (kind == HoldKind::Grab || is_bear_hug(kind)) => {
            let had = table.game.holds.between(plan.attacker, plan.target);
            grip.set_kind(kind);
            grip.unresisted = asked.unresisted || hindrance::seems_helpless(table, plan.target);
            grip.completes = had.is_some_and(|(_, hold)| hold.kind() == HoldKind::Grab);
            bare_hands(plan, grip);
            only_strength_counts(table, plan);
        }
        HoldKind::HypotheticalGrapple | HoldKind::WeaponGrapple => {
            grip.set_kind(HoldKind::WeaponGrapple);
            with_a_weapon(plan, grip);
        }
        _ => {
            let message = format!("That hold cannot be taken with `{}`.", plan.form.name);
            let hint = "Hands grab and grapple; a weapon's grapple is always hypothetical.";
            return Err(forbidden("GH-STRIKE-10", message, hint));
        }
    }
    if grip.kind() != HoldKind::Grab && table.game.character(plan.target).is_down() {
        let message = format!("{} is past grappling.", table.name(plan.target));
        let hint = "`grab`, `hoist` or `bind` them.";
        return Err(forbidden("GH-STRIKE-09", message, hint));
    }
    Ok(())
}

/// A hold has the Weapon Class and the parry column of the attack that it is made with.
fn bare_hands(plan: &mut Plan, grip: Grip) {
    let (name, time) = match grip.kind() {
        HoldKind::Grab => ("grab", Frames::ONE),
        _ if grip.completes => (GRAPPLE, Frames::ONE),
        _ => (GRAPPLE, Frames::ACTION),
    };
    let crushes = grip.kind() == HoldKind::RealGrapple;
    let modifiers = plan.form.modifiers.iter();
    plan.form = AttackForm {
        name: name.to_owned(),
        attack_class: plan.form.attack_class,
        weapon_class: plan.form.weapon_class,
        half_frames: time.halves(),
        htc: Some(d6(1, 0)),
        htk: crushes.then_some(d6(1, -6)),
        modifiers: (modifiers
            .filter(|found| found.stat() != Stat::Damage)
            .cloned())
        .collect(),
        grip: Some(grip),
        ..AttackForm::default()
    };
}

fn with_a_weapon(plan: &mut Plan, grip: Grip) {
    if !forms::has_quality(&plan.form, Quality::Entangling) {
        let message = format!("`{}` cannot grapple.", plan.form.name);
        let hint = "Leave out --with, or name a weapon such as `whip`.";
        plan.objections
            .push(forbidden("GH-STRIKE-10", message, hint));
    }
    plan.form.half_frames = Frames::ACTION.halves();
    plan.form.grip = Some(grip);
}

fn keep_up(table: &Table, plan: &mut Plan, pull: Pull) -> Decided {
    let [holder, victim] = [plan.attacker, plan.target].map(|who| table.name(who));
    let had = table.game.holds.between(plan.attacker, plan.target);
    let Some((_, hold)) = had.filter(|(_, hold)| is_kept_up(hold.kind())) else {
        let message = format!("{holder} has no grapple on {victim} to keep up.");
        let hint = "`grapple` makes one; a grab or a lift lasts until `let-go`.";
        return Err(forbidden("GH-STRIKE-09", message, hint));
    };
    if pull != Pull::Unspecified && hold.kind() != HoldKind::WeaponGrapple {
        let message = "Only a weapon grapple topples or disarms.";
        let hint = "Leave out --topple and --disarm.";
        return Err(Refusal::new(Reason::BadUsage, message, hint).rule("GH-DMG-09"));
    }
    plan.form = hold.form.clone().unwrap_or_default();
    plan.form.half_frames = Frames::ACTION.halves();
    plan.form.grip = Some(Grip {
        kind: hold.kind,
        kept_up: true,
        pull: pull.into(),
        ..Grip::default()
    });
    // No strike roll is modified, so only what the holder does to a response is left.
    plan.modifiers = Stats::of(table, plan.attacker).modifiers_with(&plan.form);
    (plan.modifiers).retain(|found| found.stat() == Stat::Response);
    if is_bear_hug(hold.kind()) {
        only_strength_counts(table, plan);
    } else if hold.kind() == HoldKind::WeaponGrapple {
        // GH-DMG-09
        (plan.form.htc, plan.form.htk) = (Some(d6(1, 0)), None);
        (plan.form.modifiers).retain(|found| found.stat() != Stat::Damage);
    }
    Ok(())
}

/// The one Damage Modifier that counts in a hold (GH-DMG-07, GH-RESP-11).
fn only_strength_counts(table: &Table, plan: &mut Plan) {
    plan.modifiers.retain(|found| found.stat() != Stat::Damage);
    let limbs = match plan.form.grip {
        Some(grip) if is_bear_hug(grip.kind()) => Limbs::BothArms,
        _ => Limbs::OneArm,
    };
    let strength = Stats::of(table, plan.attacker).strength_damage(limbs);
    plan.modifiers.extend(strength.modifiers(Stat::Damage));
}
