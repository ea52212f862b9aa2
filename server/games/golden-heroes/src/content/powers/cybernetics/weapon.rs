//! Cybernetic weapons (GH-POW-cyber-weapon), one to a Grade: `cyber-weapon:1:weapon=discus`.

use crate::forbidden;
use crate::model::Checking;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::proto::{AttackClass, AttackForm, HeldPower, Term};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{AttackHooks, Detail, OPEN_ENDED, Power, SheetHooks};
use crate::stats::time::Slots;
use crate::stats::{held, weapons};

const WEAPON: &str = "weapon";
const EXTRA_DAMAGE: i32 = 5;
const RETURN: Frames = Frames::whole(2);

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: WEAPON,
            most: OPEN_ENDED as usize,
        }],
        check: |device| {
            held::choices(device, WEAPON)
                .try_for_each(|weapon| weapons::choose(weapon).map(drop))?;
            held::one_per_grade(device, WEAPON)
        },
        asks: &[
            Ask::each_grade(WEAPON, &["club", "sword", "axe", "knife", "whip", "discus"]).open(),
        ],
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: arm,
        improve_attack: improve,
        strengthens: is_fitted,
        before_own_attack: wait_for_return,
        after_own_attack: Some(note_throw),
        ..AttackHooks::NONE
    },
    ..Power::named("cyber-weapon")
};

/// A club, if the sheet names none.
fn names(device: &HeldPower) -> Vec<&str> {
    let mut named: Vec<&str> = held::choices(device, WEAPON).collect();
    named.sort_unstable();
    named.dedup();
    if named.is_empty() {
        vec!["club"]
    } else {
        named
    }
}

fn arm(owner: Stats, device: &HeldPower, forms: &mut Vec<AttackForm>) {
    for name in names(device) {
        weapons::take_up(owner, forms, name);
    }
}

fn is_fitted(_: Stats, device: &HeldPower, form: &AttackForm) -> bool {
    names(device).contains(&form.name.as_str())
}

fn improve(owner: Stats, device: &HeldPower, form: &mut AttackForm) {
    if is_fitted(owner, device, form) {
        for dice in [&mut form.htc, &mut form.htk].into_iter().flatten() {
            dice.adds += EXTRA_DAMAGE;
        }
    }
}

/// How far a character is through the Round under way, in half Frames.
fn position(owner: Stats) -> Option<i64> {
    Slots::of(owner.table, owner.who)
        .map(|slots| (Frames::ROUND - slots.this_round()).halves().into())
}

fn away(form: &AttackForm) -> String {
    format!("{} returning", form.name)
}

fn note_throw(cx: &mut Checking, device: &HeldPower, plan: &Plan) {
    let owner = Stats::of(cx, plan.attacker);
    let thrown = weapons::form(owner, &plan.form.name)
        .is_some_and(|plain| plain.attack_class() == AttackClass::Hurled);
    if let Some(now) = position(owner).filter(|_| thrown && is_fitted(owner, device, &plan.form)) {
        let due = Term {
            name: "due".to_owned(),
            amount: now as i32 + RETURN.halves().cast_signed(),
        };
        effects::remember(
            cx,
            plan.attacker,
            EffectKey::new(&away(&plan.form)),
            vec![due],
            Some(cx.game.clock + 2),
        );
    }
}

fn wait_for_return(owner: Stats, _: &HeldPower, plan: &mut Plan) {
    let (Some((_, flight)), Some(now)) = (
        effects::find(owner.table, owner.who, EffectKey::new(&away(&plan.form))),
        position(owner),
    ) else {
        return;
    };
    let in_the_next_round = flight.ends_at == Some(owner.table.game.clock + 1);
    let now = now
        + if in_the_next_round {
            Frames::ROUND.halves().into()
        } else {
            0
        };
    if now < effects::number(flight, "due").into() {
        let message = format!("The {} has yet to come back.", plan.form.name);
        plan.objections.push(forbidden(
            "GH-POW-cyber-weapon",
            message,
            "It returns 2 Frames after it is thrown.",
        ));
    }
}
