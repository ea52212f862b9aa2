//! What an attack with a grip comes to, once the target has responded (GH-RESP-11, GH-DMG-07 to
//! GH-DMG-09).

use longbox_rules::{Decided, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::harm::HarmInFlight;
use crate::model::holds::{is_bear_hug, is_grapple};
use crate::model::sum::Sum;
use crate::model::{Checking, Decision};
use crate::proto::{Hits, Hold, HoldKind, Pull, ResponseResult};
use crate::rules::attack::damage;
use crate::rules::criticals::hindrances;
use crate::rules::harm::{self, conditions};
use crate::rules::holds::{self, throw};
use crate::rules::touch;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Limbs;
use crate::text::{attacks, grappling};

/// The hold that an attack's rolls have earned, if it connects.
pub fn kind(attack: &AttackInFlight) -> Option<HoldKind> {
    match (attack.form.grip?.kind(), attack.grasp.grapples) {
        (HoldKind::WeaponGrapple, Some(false)) => None,
        (_, Some(false)) => Some(HoldKind::Grab),
        (kind, _) => Some(kind),
    }
}

pub fn is_kept_up(attack: &AttackInFlight) -> bool {
    attack.form.grip.is_some_and(|grip| grip.kept_up)
}

/// Its damage is only a figure for a response to beat.
pub fn is_harmless(attack: &AttackInFlight) -> bool {
    match kind(attack) {
        Some(HoldKind::Grab | HoldKind::HypotheticalGrapple) => true,
        Some(HoldKind::WeaponGrapple) => is_kept_up(attack),
        _ => false,
    }
}

/// A grab or a grapple never pushes its victim back (GH-DMG-04).
pub fn holds_fast(attack: &AttackInFlight) -> bool {
    kind(attack).is_some_and(|kind| kind != HoldKind::Contact)
}

/// Settles the holding side of an attack that has just ended. `harm` is the id of what it became,
/// softened by the response and not yet by any protection.
pub fn settle(cx: &mut Decision, attack: &AttackInFlight, harm: Option<u32>) -> Decided {
    let harm = harm.and_then(|id| cx.game.harms.get(id));
    let is_tangible = touch::is_tangible(cx, attack.target);
    throw::land(cx, attack, harm.as_deref().filter(|_| is_tangible));
    let Some(kind) = kind(attack) else {
        return Ok(());
    };
    if let Some(harm) = harm.as_ref().filter(|_| is_harmless(attack)) {
        harm::end(cx, harm);
    }
    let had = cx.game.holds.between(attack.attacker, attack.target);
    let present = cx.cast.get(attack.attacker).is_some();
    if !present || (is_kept_up(attack) && had.is_none()) {
        return Ok(());
    }
    if !is_tangible && harm.is_some() {
        let who = attack.target;
        cx.remark(|table| Telling::detail([who], table.name(who), "cannot be held"));
        return Ok(());
    }
    // A miss or a clean dodge has said so already.
    let was_met = harm.is_some() && kind != HoldKind::Contact;
    let pulled = harm.is_some() && pull(cx, attack);
    match (harm.filter(|harm| pulled || !is_stopped(attack, harm)), had) {
        (Some(harm), _) => take(cx, attack, kind, &harm)?,
        // A change of hold gives up the old one (GH-DMG-07).
        (None, Some((id, had))) if is_kept_up(attack) || is_grapple(had.kind()) => {
            holds::end(cx, id, |table| {
                Telling::detail(attack.parties(), table.name(attack.target), "is free")
            });
        }
        (None, _) if was_met => {
            let what = if is_grapple(kind) { "grapple" } else { "grab" };
            cx.remark(|_| Telling::detail(attack.parties(), what, "fails to take hold"));
        }
        (None, _) => {}
    }
    Ok(())
}

/// The response left none of the damage, or a bear hug had none to begin with (GH-RESP-12).
fn is_stopped(attack: &AttackInFlight, harm: &HarmInFlight) -> bool {
    let resisted = attack.result == ResponseResult::Resisted && attack.grasp.response > 0;
    let opposed = resisted || attack.result == ResponseResult::Parried;
    let is_hug = kind(attack).is_some_and(is_bear_hug);
    harm.damage == Hits::default() && (is_hug || opposed || attack.damage != Some(harm.damage))
}

fn take(
    cx: &mut Decision,
    attack: &AttackInFlight,
    kind: HoldKind,
    harm: &HarmInFlight,
) -> Decided {
    let mut points = harm.damage.htc + harm.damage.htk;
    if kind == HoldKind::WeaponGrapple && !is_kept_up(attack) {
        let bonus = Sum::default();
        let grip = damage::grip(cx, attack.attacker, &attack.form, &bonus)?;
        cx.remark(|_| attacks::grip(attack.attacker, &grip));
        points = grip.total;
        if attack.result == ResponseResult::Glancing {
            points -= points / 2;
        }
    }
    let hold = Hold {
        holder: attack.attacker.0,
        victim: attack.target.0,
        kind: kind.into(),
        points,
        form: Some((*attack.form).clone()),
        kept_at: cx.game.clock,
        ..Hold::default()
    };
    holds::take(cx, hold, |table| {
        grappling::taken(table, attack, kind, points)
    });
    Ok(())
}

/// Topples or disarms a victim who has not resisted the grip and the Strength behind it, and says
/// whether it did (GH-DMG-09).
fn pull(cx: &mut Checking, attack: &AttackInFlight) -> bool {
    let (pull, who) = (attack.form.grip.unwrap_or_default().pull(), attack.target);
    if pull == Pull::Unspecified {
        return false;
    }
    let grip = attack.damage.unwrap_or_default().htc;
    let strength = Stats::of(cx, attack.attacker).strength_damage(Limbs::OneArm);
    let mut force = Sum::of("grip", grip).plus(&strength);
    if attack.result == ResponseResult::Resisted {
        force.add("resisted", -attack.grasp.response.max(0));
    }
    let pulled = force.total() > 0;
    let weapon = hindrances::weapon_in_hand(Stats::of(cx, who));
    cx.remark(|_| grappling::pull(attack.parties(), pull, &force, weapon.as_deref()));
    if pulled && pull == Pull::Topple {
        conditions::knock_over(cx, who);
    } else if let Some(weapon) = weapon.filter(|_| pulled) {
        hindrances::drop_weapon(cx, who, &weapon);
    }
    pulled
}
