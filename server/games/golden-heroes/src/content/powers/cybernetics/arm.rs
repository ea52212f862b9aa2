//! A bionic arm (GH-POW-cyber-arm): Strength for what one arm can do, and no standing firm.
//! `cyber-arm:2:arms=2` spends a Grade on the other arm; any other Grade adds 1d10+10.

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling};

use crate::model::{Decision, forms};
use crate::proto::{AttackForm, HeldPower, Quality, Term};
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Limbs;
use crate::stats::hooks::power::{AttackHooks, Detail, OPEN_ENDED, Power, SheetHooks};

const ARMS: &str = "arms";
const STRENGTH: &str = "strength";
const MOST_STRENGTH: i32 = 20 * OPEN_ENDED as i32;

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    sheet: SheetHooks {
        details: &[
            Detail::Number {
                key: ARMS,
                least: 1,
                most: 2,
            },
            Detail::Number {
                key: STRENGTH,
                least: 1,
                most: MOST_STRENGTH,
            },
        ],
        check: |arm| {
            Refusal::unless_within("The arms at that Grade", arms(arm), 1, held::grade(arm))
                .map(drop)
        },
        before_play: complete,
        when_raised: upgrade,
        asks: &[Ask::optional(ARMS, &["2"])],
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        adds_strength,
        strengthens: |_, arm, form| drives(arm, form),
        // It is superstrength, so it knocks a minor thug out.
        before_own_attack: |_, arm, plan| {
            if drives(arm, &plan.form) {
                plan.form.push_qualities(Quality::Major);
            }
        },
        ..AttackHooks::NONE
    },
    ..Power::named("cyber-arm")
};

fn arms(arm: &HeldPower) -> i32 {
    held::number(arm, ARMS).unwrap_or(1)
}

fn complete(cx: &mut Decision, who: CharacterId, arm: &mut HeldPower) -> Decided {
    if held::number(arm, STRENGTH).is_none() {
        let amount = roll(cx, who, (held::grade(arm) + 1 - arms(arm)).unsigned_abs())?;
        arm.numbers.push(Term {
            name: STRENGTH.to_owned(),
            amount,
        });
    }
    Ok(())
}

fn upgrade(cx: &mut Decision, who: CharacterId, arm: &mut HeldPower, grades: u32) -> Decided {
    if let Some(strength) = arm.numbers.iter_mut().find(|it| it.name == STRENGTH) {
        strength.amount = (strength.amount + roll(cx, who, grades)?).min(MOST_STRENGTH);
    }
    Ok(())
}

/// The Strength that so many Grades give.
fn roll(cx: &mut Decision, who: CharacterId, grades: u32) -> Decided<i32> {
    let (secrecy, adds) = (Secrecy::Sheet(who), 10 * grades.cast_signed());
    let throw = cx.roll_seen_by(secrecy, who, "bionic Strength", grades, 10)?;
    let amount = throw.total() + adds;
    cx.remark(|_| {
        let text = format!("{throw} + {adds} = {amount} more Strength");
        Telling::detail([who], "bionic arm", text).seen_by(secrecy)
    });
    Ok(amount)
}

fn adds_strength(arm: &HeldPower, limbs: Limbs) -> i32 {
    let is_bionic = match limbs {
        Limbs::OneArm => true,
        Limbs::BothArms => arms(arm) == 2,
        Limbs::Other => false,
    };
    held::number(arm, STRENGTH)
        .filter(|_| is_bionic)
        .unwrap_or(0)
}

fn drives(arm: &HeldPower, form: &AttackForm) -> bool {
    forms::takes_strength(form) && adds_strength(arm, Limbs::behind(form)) > 0
}
