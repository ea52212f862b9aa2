//! Dodging (GH-RESP-03, GH-RESP-04).

use longbox_rules::{Decided, Secrecy, Telling};

use crate::content::responses;
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::harm::HarmInFlight;
use crate::model::{Decision, Table, forms, tables};
use crate::proto::{Layer, ResponseResult, ResponseRolled, Stat};
use crate::rules::attack::dodging::{self, CLEARS, CLOSE, GLANCES};
use crate::rules::harm::{self, Reduction};
use crate::stats::derive::Stats;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};
use crate::stats::missiles;

pub const DODGE: Response = Response {
    name: "dodge",
    summary: "Dodge a blow, taking as long as the attack did",
    does: "dodges",
    evades: true,
    works_while_held: true,
    consider,
    time: |attack| forms::time(&attack.form),
    attempt,
    soften,
    ..TAKE
};

fn consider(table: &Table, attack: &AttackInFlight, _: &[String]) -> Decided<String> {
    let target = Stats::of(table, attack.target);
    let class = target.get(Stat::DefenceClass);
    if tables::DEFENCE_DODGE.at(class).is_none() {
        let name = table.name(attack.target);
        let message = format!("{name} cannot dodge at Defence Class {class}.");
        return Err(forbidden("GH-RESP-03", message, SEE_OPTIONS));
    }
    let own = dodging::modifiers(target);
    Ok(format!(
        "Roll d6{own} less the attack's WC: from 2 it only glances, and from 7 it is clear"
    ))
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let face = cx
        .roll(attack.target, "dodge", 1, 6)?
        .total()
        .unsigned_abs();
    let own = dodging::modifiers(Stats::of(cx, attack.target));
    let mut sum = own
        .clone()
        .plus(&attack.sum(Stat::Dodge))
        .plus(&attack.sum(Stat::Response));
    sum.add("WC", -attack.form.weapon_class);
    let roll = sum.check(face);
    let (result, verdict) = dodging::verdict(roll.total);
    let text = format!("{face}{sum} = {}: {verdict}", roll.total);
    let telling = Telling::detail(attack.parties(), "dodge", text)
        .seen_by(Secrecy::BothSheets(attack.attacker, attack.target))
        .or_else(
            Secrecy::Sheet(attack.target),
            format!("{face}{own} - ?: {verdict}"),
        )
        .or_else(Secrecy::Open, format!("{face} + ?: {verdict}"));
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll),
        result: result.into(),
        form: None,
        steps: ([GLANCES, CLOSE, CLEARS].into_iter())
            .map(|least| responses::step(least, dodging::verdict(least).0))
            .collect(),
    };
    cx.record(rolled, telling);
    Ok(())
}

/// A glancing blow loses half of its total, rounded down (GH-R07), and pushes less too (GH-R11).
fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    if attack.result == ResponseResult::Glancing {
        let half = (harm.damage.htc + harm.damage.htk) / 2;
        let reduction = Reduction {
            layer: Layer::Response,
            cause: "glancing",
            working: format!("takes off {half}"),
            after: harm::less_htk_first(harm.damage, half),
            eases_push_back: true,
        };
        harm::reduce(cx, harm, reduction);
        if let Some(object) = attack
            .form
            .object
            .as_ref()
            .filter(|it| missiles::is_large(it))
        {
            let text = format!("thrown clear of the {}", object.name);
            cx.remark(Telling::detail([harm.victim], cx.name(harm.victim), text));
        }
    }
    Ok(())
}
