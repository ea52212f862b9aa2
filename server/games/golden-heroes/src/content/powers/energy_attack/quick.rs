//! Quick Blast (GH-POW-energy-quick): a small blast takes one Frame. Two in a row make up an Action,
//! and so share its limit on dice (GH-R69).

use super::{KEY, MOST_DICE};
use crate::content::powers::arts::term;
use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::{Checking, forms};
use crate::proto::{HeldPower, Term};
use crate::rules::effects;
use crate::rules::time::{clock, turn};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::time::Slots;

const QUICK_DICE: u32 = 7;
/// The memory of this Round's latest quick blast: its dice, and the [`moment`] at which it ended.
const LAST: EffectKey = EffectKey::new("quick blast");
const DICE: &str = "dice";

/// The largest blast of up to `dice` that can be fired now.
pub fn largest(owner: Stats, dice: u32) -> u32 {
    let action = turn::with_rising(owner.table, owner.who, Frames::ACTION);
    let has_time =
        Slots::of(owner.table, owner.who).is_none_or(|slots| slots.this_turn() >= action);
    if dice > QUICK_DICE && has_time {
        dice
    } else {
        dice.min(QUICK_DICE).min(dice_left(owner))
    }
}

pub fn aim(owner: Stats, plan: &mut Plan, dice: u32) {
    if dice > QUICK_DICE {
        return;
    }
    plan.form.half_frames = Frames::ONE.halves();
    let left = dice_left(owner);
    if dice > left {
        plan.objections.push(forbidden(
            "GH-POW-energy-quick",
            format!("With the blast just fired, that is over {MOST_DICE} dice in one Action."),
            format!("Use at most {left}, or spend a Frame on something else first."),
        ));
    }
}

pub fn remember(cx: &mut Checking, _: &HeldPower, plan: &Plan) {
    let is_quick = plan.form.power == KEY && forms::time(&plan.form) == Frames::ONE;
    if is_quick && let Some(now) = moment(Stats::of(cx, plan.attacker)) {
        let dice = plan.form.cost.as_ref().map_or(0, |cost| cost.points);
        let numbers = now.into_iter().chain([term(DICE, dice)]).collect();
        effects::remember(cx, plan.attacker, LAST, numbers, Some(clock::after(cx, 1)));
    }
}

/// What the Action's limit leaves, after a quick blast in the Frame before.
fn dice_left(owner: Stats) -> u32 {
    let last = effects::find(owner.table, owner.who, LAST).map(|(_, last)| last);
    let just_now =
        last.filter(|last| moment(owner).is_some_and(|now| last.numbers.starts_with(&now)));
    let fired = just_now.map_or(0, |last| effects::number(last, DICE));
    MOST_DICE - fired.unsigned_abs().min(QUICK_DICE)
}

/// How far a character is through the Round; `None` outside a fight.
fn moment(owner: Stats) -> Option<[Term; 2]> {
    let part = owner.table.game.fight.as_ref()?.part;
    let left = Slots::of(owner.table, owner.who)?.this_round().halves();
    Some([
        term("part", part.into()),
        term("half frames left", left.cast_signed()),
    ])
}
