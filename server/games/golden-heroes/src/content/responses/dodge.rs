//! Dodging (GH-RESP-03, GH-RESP-04).

use longbox_rules::{Decided, Telling};

use crate::content::responses;
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::harm::HarmInFlight;
use crate::model::{Decision, Table, forms, tables};
use crate::proto::{Layer, ResponseResult, ResponseRolled, Stat};
use crate::rules::attack::dodging::{self, CLEARS, CLOSE, GLANCES};
use crate::rules::attack::response_roll::{Attempt, Threat};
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
    applies: can_dodge,
    check,
    describe,
    time: |attack| forms::time(&attack.form),
    attempt,
    soften,
    ..TAKE
};

fn defence_class(table: &Table, attack: &AttackInFlight) -> i32 {
    Stats::of(table, attack.target).get(Stat::DefenceClass)
}

fn can_dodge(table: &Table, attack: &AttackInFlight) -> bool {
    tables::DEFENCE_DODGE
        .at(defence_class(table, attack))
        .is_some()
}

fn check(table: &Table, attack: &AttackInFlight, _: &[String]) -> Decided {
    if can_dodge(table, attack) {
        return Ok(());
    }
    let (name, class) = (table.name(attack.target), defence_class(table, attack));
    let message = format!("{name} cannot dodge at Defence Class {class}.");
    Err(forbidden("GH-RESP-03", message, SEE_OPTIONS))
}

fn describe(table: &Table, attack: &AttackInFlight) -> String {
    let own = Attempt::Dodge.own(Stats::of(table, attack.target)).total();
    format!(
        "Roll d6{own:+}, less the attack's Weapon Class: 2 makes it a glancing blow, 5 a close call, and 7 gets clear"
    )
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let roll = Attempt::Dodge.roll(cx, attack.target, &Threat::of_attack(attack))?;
    let (result, verdict) = dodging::verdict(roll.check.total);
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll.check.clone()),
        result: result.into(),
        form: None,
        steps: ([GLANCES, CLOSE, CLEARS].into_iter())
            .map(|least| responses::step(least, dodging::verdict(least).0))
            .collect(),
    };
    cx.record(rolled, |_| roll.telling(&format!(": {verdict}")));
    Ok(())
}

/// A glancing blow loses half of its total, rounded down (GH-R07), and pushes less too (GH-R11).
fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    if attack.result == ResponseResult::Glancing {
        let half = (harm.damage.htc + harm.damage.htk) / 2;
        let reduction = Reduction {
            layer: Layer::Response,
            cause: "glancing",
            working: format_args!("takes off {half}"),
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
            cx.remark(|table| {
                let text = format!("thrown clear of the {}", object.name);
                Telling::detail([harm.victim], table.name(harm.victim), text)
            });
        }
    }
    Ok(())
}
