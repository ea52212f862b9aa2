//! Parrying (GH-RESP-05 to GH-RESP-07).

use longbox_rules::{Decided, Secrecy, Telling};

use super::{Response, SEE_OPTIONS};
use crate::attack::{AttackInFlight, damage};
use crate::criticals::hindrances;
use crate::figures::Figures;
use crate::harm::{self, HarmInFlight, Reduction};
use crate::proto::{AttackForm, Layer, ResponseResult, ResponseRolled, Stat};
use crate::sum::Sum;
use crate::{Decision, Table, arsenal, forbidden, pools, tables};

pub const PARRY: Response = Response {
    name: "parry",
    summary: "Parry a blow, with the attack named or else the likeliest on the sheet",
    does: "parries",
    parameters: &["WITH"],
    consider: |table, attack, arguments| {
        let (form, needed) = choose(table, attack, arguments)?;
        let own = modifiers(Figures::of(table, attack.target), &form);
        let points = (form.cost.iter()).map(|cost| format!(", for {} {}", cost.points, cost.pool));
        let points: String = points.collect();
        Ok(format!(
            "Roll d20{own} with {}{points}: needs {needed}",
            form.name
        ))
    },
    time: |attack| arsenal::time(&attack.form),
    attempt,
    soften,
};

/// What to parry with, and the total that it needs.
fn choose(
    table: &Table,
    attack: &AttackInFlight,
    arguments: &[String],
) -> Decided<(AttackForm, i32)> {
    let target = Figures::of(table, attack.target);
    let unaffordable = |form: &AttackForm| {
        hindrances::objection(table, target.who, form)
            .or_else(|| pools::objection(table, target.who, form.cost.as_ref()?))
    };
    let (forms, with) = match arguments.first() {
        Some(word) => {
            let form = arsenal::find(target, word)?;
            unaffordable(&form).map_or(Ok(()), Err)?;
            let with = format!("`{}`", form.name);
            (vec![form], with)
        }
        None => (arsenal::of(target), "anything they have".to_owned()),
    };
    let affordable = forms
        .into_iter()
        .filter(|form| unaffordable(form).is_none());
    let allowed = affordable.filter_map(|form| {
        let needed = tables::parry_needs(form.attack_class(), attack.form.attack_class())?;
        Some((form, needed))
    });
    let likeliest = allowed.min_by_key(|(form, needed)| needed - modifiers(target, form).total());
    likeliest.ok_or_else(|| {
        let (name, blow) = (table.name(attack.target), &attack.form.name);
        let message = format!("{name} cannot parry `{blow}` with {with}.");
        forbidden("GH-RESP-05", message, SEE_OPTIONS)
    })
}

/// Strike Modifiers count, but no Weapon Class or Defence Class (GH-R04).
fn modifiers(parrier: Figures, form: &AttackForm) -> Sum {
    let mut sum = parrier
        .sum(Stat::Strike)
        .plus(&parrier.sum(Stat::Parry))
        .plus(&parrier.sum(Stat::Response));
    sum.include(Stat::Strike, &form.modifiers);
    sum
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, arguments: &[String]) -> Decided {
    let (form, needed) = choose(cx, attack, arguments)?;
    if let Some(cost) = &form.cost {
        pools::spend(cx, attack.target, cost);
    }
    let face = cx
        .roll(attack.target, "parry", 1, 20)?
        .total()
        .unsigned_abs();
    let sum = modifiers(Figures::of(cx, attack.target), &form)
        .plus(&attack.sum(Stat::Parry))
        .plus(&attack.sum(Stat::Response));
    let roll = sum.check(face);
    let (result, verdict) = if roll.total < needed {
        (ResponseResult::Failed, "fails")
    } else if tables::is_melee(form.attack_class()) {
        (ResponseResult::Parried, "parried")
    } else {
        (ResponseResult::Avoided, "turned aside")
    };
    let with = &form.name;
    let text = format!(
        "{face}{sum} = {} with {with}, needs {needed}: {verdict}",
        roll.total
    );
    let telling = Telling::detail(attack.parties(), "parry", text)
        .seen_by(Secrecy::Sheet(attack.target))
        .or_else(Secrecy::Open, format!("{face} + ? with {with}: {verdict}"));
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll),
        result: result.into(),
        form: Some(form),
    };
    cx.record(rolled, telling);
    Ok(())
}

/// A melee parry's own damage comes off the attack's, but not off its push-back (GH-R11).
fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    let (ResponseResult::Parried, Some(form)) = (attack.result, &attack.parried_with) else {
        return Ok(());
    };
    let mut bonus = Figures::of(cx, attack.target).damage_with(form);
    bonus.include(Stat::Damage, &form.modifiers);
    let (own, telling) = damage::roll(cx, attack.target, "parry", form, [&bonus, &Sum::default()])?;
    cx.remark(telling);
    let stopped = own.htc + own.htk;
    let reduction = Reduction {
        layer: Layer::Response,
        cause: "parry",
        working: format!("takes off {stopped}"),
        after: harm::less_htk_first(harm.damage, stopped),
        eases_push_back: false,
    };
    harm::reduce(cx, harm, reduction);
    Ok(())
}
