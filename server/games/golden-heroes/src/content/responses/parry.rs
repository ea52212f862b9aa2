//! Parrying (GH-RESP-05 to GH-RESP-07).

use longbox_rules::verbs::Arg;
use longbox_rules::{Decided, Refusal, names};

use crate::content::responses::{self, intercept};
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::harm::HarmInFlight;
use crate::model::{Decision, Table, forms, tables};
use crate::proto::{Attack, AttackForm, Hits, Layer, ResponseResult, ResponseRolled};
use crate::rules::able;
use crate::rules::attack::damage::{self, Onto};
use crate::rules::attack::response_roll::{Attempt, Threat};
use crate::rules::criticals::hindrances;
use crate::rules::harm::{self, Reduction};
use crate::rules::{claims, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};
use crate::stats::{arsenal, candidates, missiles};

pub const WITH: Arg = Arg::positional("with", "WITH", "What to parry with")
    .suggesting_from(candidates::attacks)
    .optional();

pub const PARRY: Response = Response {
    name: "parry",
    summary: "Parry a blow, with the attack named or else the likeliest on the sheet",
    does: "parries",
    parameters: &[WITH.parameter],
    applies: can_parry,
    check: |table, attack, arguments| match arguments {
        [] if can_parry(table, attack) => Ok(()),
        _ => choose(table, attack, arguments).map(drop),
    },
    claims: |table, attack, arguments, made| {
        let with = arguments.first().map_or("", String::as_str);
        claims::means(table, attack.target, with, made);
    },
    describe: |table, attack| describe(table, attack, &[]),
    time: |attack| forms::time(&attack.form),
    attempt,
    soften: |cx, attack, harm| strike_back(cx, attack, harm, Onto::Htc).map(drop),
    ..TAKE
};

/// What to parry with, and the total that it needs.
fn choose(
    table: &Table,
    attack: &AttackInFlight,
    arguments: &[String],
) -> Decided<(AttackForm, i32)> {
    let target = Stats::of(table, attack.target);
    let cannot = |with: &str| {
        let (name, blow) = (table.name(attack.target), &attack.form.name);
        let message = format!("{name} cannot parry `{blow}` with {with}.");
        forbidden("GH-RESP-05", message, SEE_OPTIONS)
    };
    let Some(word) = arguments.first() else {
        let forms = arsenal::parries(target);
        let likeliest = usable(target, &forms, attack)
            .min_by_key(|(form, needed)| needed - Attempt::Parry(form).own(target).total());
        let (form, needed) = likeliest.ok_or_else(|| cannot("anything they have"))?;
        return Ok((form.clone(), needed));
    };
    let form = arsenal::find(target, word)?;
    missiles::objection(target, &form).map_or(Ok(()), Err)?;
    unaffordable(target, &form).map_or(Ok(()), Err)?;
    let named = format!("`{}`", form.name);
    let form = arsenal::as_parry(target, form).ok_or_else(|| cannot(&named))?;
    let needed = needs(&form, attack).ok_or_else(|| cannot(&named))?;
    let form = match arguments.get(1) {
        Some(dice) => loaded(table, attack, word, dice)?,
        None => form,
    };
    Ok((form, needed))
}

fn can_parry(table: &Table, attack: &AttackInFlight) -> bool {
    let target = Stats::of(table, attack.target);
    usable(target, &arsenal::parries(target), attack)
        .next()
        .is_some()
}

/// Those of `forms` that would parry without being named, each with the total that it needs.
fn usable<'f>(
    target: Stats,
    forms: &'f [AttackForm],
    attack: &AttackInFlight,
) -> impl Iterator<Item = (&'f AttackForm, i32)> {
    // Nobody throws away what they are carrying unless they say so.
    let kept = forms.iter().filter(|form| form.object.is_none());
    let allowed = kept.filter_map(|form| Some((form, needs(form, attack)?)));
    allowed.filter(move |(form, _)| unaffordable(target, form).is_none())
}

fn unaffordable(parrier: Stats, form: &AttackForm) -> Option<Refusal> {
    able::objection(parrier.table, parrier.who, Deed::Attack(form))
        .or_else(|| hindrances::objection(parrier.table, parrier.who, form))
        .or_else(|| pools::objection(parrier.table, parrier.who, form.cost.as_ref()?))
}

/// `None` if `form` cannot parry such an attack.
fn needs(form: &AttackForm, attack: &AttackInFlight) -> Option<i32> {
    tables::parry_needs(form.attack_class(), attack.form.attack_class())
}

pub fn describe(table: &Table, attack: &AttackInFlight, arguments: &[String]) -> String {
    let Ok((form, needed)) = choose(table, attack, arguments) else {
        return String::new();
    };
    let own = Attempt::Parry(&form).own(Stats::of(table, attack.target));
    let points = (form.cost.iter()).map(|cost| format!(", for {} {}", cost.points, cost.pool));
    let points: String = points.collect();
    format!("Roll d20{own} with {}{points}: needs {needed}", form.name)
}

/// An attack whose dice are chosen, with `htk_dice` of HTK and as few of HTC as it may have.
fn loaded(
    table: &Table,
    attack: &AttackInFlight,
    with: &str,
    htk_dice: &str,
) -> Decided<AttackForm> {
    let order = Attack {
        form: with.to_owned(),
        htk_dice: Some(names::number("The dice of HTK", htk_dice)?),
        ..Attack::default()
    };
    let plan = Plan::against_a_thing(table, attack.target, &order)?;
    plan.objections
        .into_iter()
        .next()
        .map_or(Ok(plan.form), Err)
}

/// Whether a parry with `form` leaves nothing of the attack. Only a missile does, and against a
/// large object only another that is as big (GH-RESP-07).
fn turns_aside(form: &AttackForm, attack: &AttackForm) -> bool {
    let large = attack.object.as_ref().filter(|it| missiles::is_large(it));
    !tables::is_melee(form.attack_class())
        && large
            .is_none_or(|large| (form.object.as_ref()).is_some_and(|own| own.size >= large.size))
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, arguments: &[String]) -> Decided {
    let (form, needed) = choose(cx, attack, arguments)?;
    if let Some(cost) = &form.cost {
        pools::spend(cx, attack.target, cost);
    }
    let roll = Attempt::Parry(&form).roll(cx, attack.target, &Threat::of_attack(attack))?;
    let success = if turns_aside(&form, &attack.form) {
        (ResponseResult::Avoided, "turned aside")
    } else {
        (ResponseResult::Parried, "parried")
    };
    let (result, verdict) = if roll.check.total < needed {
        (ResponseResult::Failed, "fails")
    } else {
        success
    };
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll.check.clone()),
        result: result.into(),
        form: Some(form.clone()),
        steps: vec![responses::step(needed, success.0)],
    };
    cx.record(rolled, |_| {
        roll.telling(&format!(" with {}, needs {needed}: {verdict}", form.name))
    });
    Ok(())
}

/// Rolls a parry's own damage, which comes off the attack's but not off its push-back (GH-R11).
/// Returns it, unless the parry failed or shattered what was thrown.
pub fn strike_back(
    cx: &mut Decision,
    attack: &AttackInFlight,
    harm: &HarmInFlight,
    bonus: Onto,
) -> Decided<Option<Hits>> {
    let (ResponseResult::Parried, Some(form)) = (attack.result, &attack.parried_with) else {
        return Ok(None);
    };
    let own = damage::of_blow(cx, attack.target, form, "parry", bonus)?;
    if intercept::shatters(cx, attack, harm, form, own.htk) {
        return Ok(None);
    }
    let stopped = own.htc + own.htk;
    let reduction = Reduction {
        layer: Layer::Response,
        cause: "parry",
        working: format_args!("takes off {stopped}"),
        after: harm::less_htk_first(harm.damage, stopped),
        eases_push_back: false,
    };
    harm::reduce(cx, harm, reduction);
    Ok(Some(own))
}
