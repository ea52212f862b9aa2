//! Charging into combat (GH-STRIKE-07).

use longbox_rules::{CharacterId, Decided, Refusal};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::forms::{FIST, FOOT, d6};
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, tables};
use crate::proto::{Attack, AttackForm, Charge, Condition, Effect, Stat};
use crate::rules::effects;
use crate::rules::time::{clock, slots};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::run_up;
use crate::stats::time::Slots;

const RULE: &str = "GH-STRIKE-07";

/// The effect on someone who has just shot up in size.
const GROWING: EffectKey = EffectKey::new("growing");

/// Makes growing a run-up at +4, if the character's next deed is an attack (GH-POW-growth,
/// GH-POW-shrink).
pub fn grow_into_combat(cx: &mut Checking, who: CharacterId) {
    stop_growing(cx, who);
    let more = (4 - Stats::of(cx, who).get(Stat::Charge)).max(0);
    let round_is_spent = Slots::of(cx, who).is_some_and(|slots| slots.this_round() == Frames::NONE);
    let growing = Effect {
        modifiers: vec![modifier(GROWING.name(), Stat::Charge, more)],
        ends_at: Some(clock::after(cx, 1 + u32::from(round_is_spent))),
        for_one_attack: true,
        stationary: true,
        unseen: true,
        ..GROWING.on(who)
    };
    effects::start(cx, growing);
}

pub fn stop_growing(cx: &mut Checking, who: CharacterId) {
    effects::end_on(cx, who, GROWING);
}

fn is_growing(charger: Stats) -> bool {
    effects::find(charger.table, charger.who, GROWING).is_some()
}

/// How a character is coming at their foe.
struct Onset {
    damage_modifier: i32,
    /// A power of moving gives it, so an animal has it too.
    is_innate: bool,
    /// What its heavy blow can be struck with.
    limbs: &'static [&'static str],
}

/// `None` unless they have just grown, or moved far enough.
fn onset(charger: Stats) -> Option<Onset> {
    if charger.character.is(Condition::Prone) {
        return None;
    }
    if is_growing(charger) {
        return Some(Onset {
            damage_modifier: charger.get(Stat::Charge),
            is_innate: true,
            limbs: &[FIST],
        });
    }
    run_up::of(charger).map(|way| Onset {
        damage_modifier: way.charge_modifier(charger).total(),
        is_innate: way.charge.is_some(),
        limbs: &[FIST, FOOT],
    })
}

/// `orders`, and after a run-up each kind of charge with each, for `options` to sift.
pub fn with_charges(charger: Stats, orders: Vec<Attack>) -> Vec<Attack> {
    let is_timed = charger.table.game.fight.is_some();
    if !(is_timed || is_growing(charger)) || onset(charger).is_none() {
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

pub fn apply(charger: Stats, plan: &mut Plan) -> Decided {
    let charge = Charge::try_from(plan.order.charge).map_err(|_| {
        Refusal::bad_value(
            "That kind of charge is unknown.",
            "Use one that this server's protos list.",
        )
    })?;
    if charge == Charge::Unspecified {
        return Ok(());
    }
    let (onset, heavy) = (onset(charger), charge == Charge::HeavyBlow);
    plan.objections
        .extend(objection(charger, onset.as_ref(), &plan.form, heavy));
    // One that the referee forces is made on foot.
    let bonus = onset.map_or_else(|| charger.get(Stat::Charge), |it| it.damage_modifier);
    plan.modifiers.push(modifier("charge", Stat::Damage, bonus));
    if heavy {
        plan.form.htc = Some(d6(2, 6));
        plan.form.htk = Some(d6(1, 0));
    }
    Ok(())
}

fn objection(
    charger: Stats,
    onset: Option<&Onset>,
    form: &AttackForm,
    heavy: bool,
) -> Option<Refusal> {
    let (name, leave_it_out) = (charger.table.name(charger.who), "Leave out the charge.");
    let is_innate = onset.is_some_and(|onset| onset.is_innate);
    let (message, hint) = match onset {
        _ if !charger.character.sheet.superpowered && !is_innate => (
            format!("{name} has no superpowers, and gains nothing by charging."),
            leave_it_out,
        ),
        _ if !tables::is_melee(form.attack_class()) => (
            format!("A charge ends in melee, which `{}` is not.", form.name),
            leave_it_out,
        ),
        None => (
            format!("{name} has not just ended a move of {} m.", run_up::LEAST),
            "`move` that far within one Action, and attack in the very next Frame.",
        ),
        Some(Onset { limbs, .. }) if heavy && !limbs.contains(&form.name.as_str()) => (
            format!("This heavy blow is struck with {}.", limbs.join(" or ")),
            "Add `--with fist`, or use --charge.",
        ),
        Some(_) => return None,
    };
    Some(forbidden(RULE, message, hint))
}

/// Charges the Frame that follows a heavy blow, whether or not it hits.
pub fn recover(cx: &mut Checking, plan: &Plan) {
    if plan.order.charge() == Charge::HeavyBlow {
        slots::lose(cx, plan.attacker, Frames::ONE, "to recover");
    }
}
