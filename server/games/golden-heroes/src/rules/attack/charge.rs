//! Charging into combat (GH-STRIKE-07).

use longbox_rules::{CharacterId, Decided, Refusal};

use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::forms::{FIST, FOOT, d6};
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Checking, tables};
use crate::proto::{Attack, Charge, Condition, Effect, Stat};
use crate::rules::effects;
use crate::rules::time::{clock, slots};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::time::Slots;

const RULE: &str = "GH-STRIKE-07";
/// In metres.
const LEAST_RUN_UP: i64 = 4;

/// The effect on someone who has just shot up in size.
const GROWING: EffectKey = EffectKey::new("growing");

/// Makes growing a run-up at +4, for the character's next attack (GH-POW-growth, GH-POW-shrink).
pub fn grow_into_combat(cx: &mut Checking, who: CharacterId) {
    stop_growing(cx, who);
    let more = (4 - Stats::of(cx, who).get(Stat::Charge)).max(0);
    let round_is_spent = Slots::of(cx, who).is_some_and(|slots| slots.this_round() == Frames::NONE);
    let growing = Effect {
        modifiers: vec![modifier(GROWING.name(), Stat::Charge, more)],
        ends_at: Some(clock::after(cx, 1 + u32::from(round_is_spent))),
        for_one_attack: true,
        unseen: true,
        ..GROWING.on(who)
    };
    effects::start(cx, growing);
}

pub fn stop_growing(cx: &mut Checking, who: CharacterId) {
    effects::end_on(cx, who, GROWING);
}

/// Whether the last thing that a character did in a fight was to move far enough, or they have grown.
fn has_run_up(charger: Stats) -> bool {
    (charger.table.game.approaches.run_up(charger.who) >= LEAST_RUN_UP
        || effects::find(charger.table, charger.who, GROWING).is_some())
        && !charger.character.is(Condition::Prone)
}

/// `orders`, and after a run-up each kind of charge with each, for `options` to sift.
pub fn with_charges(charger: Stats, orders: Vec<Attack>) -> Vec<Attack> {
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
pub fn recover(cx: &mut Checking, plan: &Plan) {
    if plan.order.charge() == Charge::HeavyBlow {
        slots::lose(cx, plan.attacker, Frames::ONE, "to recover");
    }
}
