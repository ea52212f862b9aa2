//! Energy Attack (GH-POW-energy-attack): a blast of as many dice as its owner draws from a pool.

pub mod dual;
pub mod gimmick;
pub mod quick;

use self::gimmick::Gimmick;
use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::forbidden;
use crate::model::Decision;
use crate::model::forms::d6;
use crate::model::frames::Frames;
use crate::model::sum::{Sum, modifier};
use crate::proto::{AttackClass, AttackForm, HeldPower, PoolCost, Quality, Stat, Term};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::{AttackHooks, Detail, Power, SheetHooks};
use crate::stats::pools::{self, Pool};

const KEY: &str = "energy-attack";
/// The keyword of both the attack and the pool.
pub const ENERGY: &str = "energy";
pub const ENERGY_TYPE: &str = "type";
const EXTRA_DICE: &str = "extra-dice";

const POOL_DICE: i32 = 15;
pub const MOST_DICE: u32 = 10;
/// How far apart the HTC dice and the HTK dice may be.
const MOST_APART: u32 = 2;

pub const POWER: Power = Power {
    top_grade: 3,
    pool,
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: ENERGY_TYPE,
                most: 1,
            },
            Detail::Number {
                key: EXTRA_DICE,
                least: 1,
                most: 10,
            },
            gimmick::DETAIL,
            gimmick::PATTERNS,
        ],
        check: gimmick::check,
        before_play: roll_extra_dice,
        asks: &[
            Ask::one(ENERGY_TYPE, ask::ENERGIES).open(),
            gimmick::ASK,
            gimmick::ASK_PATTERNS,
        ],
        ..SheetHooks::NONE
    },
    attack: AttackHooks {
        add_attacks: |_, power, forms| forms.push(least_blast(power)),
        before_own_attack: aim,
        after_own_attack: Some(quick::remember),
        pool_wasted_by_a_miss: Some(ENERGY),
        ..AttackHooks::NONE
    },
    ..Power::named(KEY)
};

fn roll_extra_dice(cx: &mut Decision, who: CharacterId, power: &mut HeldPower) -> Decided {
    if power.grade >= 2 && held::number(power, EXTRA_DICE).is_none() {
        let secrecy = Secrecy::Sheet(who);
        let throw = cx.roll_seen_by(secrecy, who, "extra energy dice", 1, 10)?;
        cx.remark(|_| {
            let text = format!("{throw} more dice in the pool");
            Telling::detail([who], ENERGY, text).seen_by(secrecy)
        });
        power.numbers.push(Term {
            name: EXTRA_DICE.to_owned(),
            amount: throw.total(),
        });
    }
    Ok(())
}

fn pool(_: Stats, power: &HeldPower) -> Option<Pool> {
    let mut size = Sum::of("Energy Attack", POOL_DICE);
    if power.grade >= 2 {
        size.add("extra dice", held::number(power, EXTRA_DICE).unwrap_or(0));
    }
    Some(Pool {
        key: ENERGY,
        label: "Energy",
        size,
    })
}

/// A blast of one die, which is what a parry uses.
fn least_blast(power: &HeldPower) -> AttackForm {
    let energy_type = held::choices(power, ENERGY_TYPE).next();
    let mut form = AttackForm {
        name: ENERGY.to_owned(),
        power: KEY.to_owned(),
        attack_class: AttackClass::Energy.into(),
        weapon_class: 3,
        half_frames: Frames::ACTION.halves(),
        range: 20,
        qualities: vec![Quality::ChosenDice.into()],
        modifiers: vec![
            modifier(ENERGY, Stat::HtcDivider, -2),
            modifier(ENERGY, Stat::HtkDivider, -2),
        ],
        energy_type: energy_type.unwrap_or_default().to_owned(),
        ..AttackForm::default()
    };
    if let Some(gimmick) = Gimmick::of(power) {
        gimmick.improve(&mut form);
    }
    load(&mut form, 1, 0);
    form
}

fn load(form: &mut AttackForm, htc: u32, htk: u32) {
    form.htc = Some(d6(htc, 0));
    form.htk = Some(d6(htk, 0));
    form.cost = Some(PoolCost {
        pool: ENERGY.to_owned(),
        points: (htc + htk).cast_signed(),
    });
}

/// Loads the dice that were declared. A kind that is left out gets as few as it may; with both left
/// out, the blast is the largest there is, and leans to HTC.
fn aim(owner: Stats, power: &HeldPower, plan: &mut Plan) {
    if plan.form.power != KEY {
        return;
    }
    let gimmick = Gimmick::of(power);
    let most = gimmick.map_or(MOST_DICE, Gimmick::most_dice);
    let (htc, htk) = match (plan.order.htc_dice, plan.order.htk_dice) {
        (Some(htc), Some(htk)) => (htc, htk),
        (Some(htc), None) => (htc, htc.saturating_sub(MOST_APART)),
        (None, Some(htk)) => (htk.saturating_sub(MOST_APART), htk),
        (None, None) => {
            let mut dice = pools::left(owner, ENERGY).unsigned_abs().clamp(1, most);
            if gimmick == Some(Gimmick::Quick) {
                dice = quick::largest(owner, dice);
            }
            let htc = (dice + MOST_APART) / 2;
            (htc, dice - htc)
        }
    };
    load(&mut plan.form, htc, htk);
    if !(1..=most).contains(&(htc + htk)) || htc.abs_diff(htk) > MOST_APART {
        plan.objections.push(forbidden(
            "GH-POW-energy-attack",
            format!("A blast cannot be {htc} dice of HTC and {htk} of HTK."),
            format!("Use 1 to {most} dice in all, with the two at most {MOST_APART} apart."),
        ));
    }
    if gimmick == Some(Gimmick::Area) {
        plan.patterns = gimmick::patterns(power);
    }
    if let Some(gimmick) = gimmick {
        gimmick.aim(owner, plan, htc, htk);
    }
}
