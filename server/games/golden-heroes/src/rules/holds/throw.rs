//! A being who is thrown: their chance to prevent it, their flight and their landing (GH-RESP-09,
//! GH-RESP-13).

use longbox_rules::verbs::Arg;
use longbox_rules::{CharacterId, Decided, Offer, Refusal, Telling, points};

use crate::model::attack::AttackInFlight;
use crate::model::character::somebody;
use crate::model::forms::{self, FIST};
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::holds::{parties, victim};
use crate::model::sizes::Size;
use crate::model::sum::modifier;
use crate::model::{Checking, Decision, Table};
use crate::proto::{
    Attack, Condition, Harm, Hits, Hold, Quality, ResponseResult, Stat, ThrowUnderWay, ThrownBeing,
};
use crate::rules::able;
use crate::rules::attack::damage::{self, Onto};
use crate::rules::attack::price::Price;
use crate::rules::attack::response_roll::Threat;
use crate::rules::attack::{self, declare, measuring};
use crate::rules::harm::{self, conditions};
use crate::rules::holds::{self, grip};
use crate::rules::movement::knocks;
use crate::rules::questions::Question;
use crate::rules::time::slots;
use crate::rules::{claims, effects};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Limbs, Plan};
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::TAKE;
use crate::stats::time::{Slots, When};
use crate::stats::{arsenal, candidates};
use crate::text::grappling;

const GRAB_ON: &str = "grab-on";
const STRIKE_BACK: &str = "strike-back";
/// The weapon type that a thrown being counts as.
const HURLED: &str = "hurled-concussive";

const WITH: Arg = Arg::positional("with", "WITH", "The attack to strike back with")
    .suggesting_from(candidates::attacks)
    .optional()
    .defaults_to(FIST);

pub const QUESTION: Question = Question {
    topic: "thrown",
    answers: &[
        (
            GRAB_ON,
            "While being thrown, grab the thrower to prevent it",
        ),
        (
            STRIKE_BACK,
            "While being thrown, attack the thrower; staggering them prevents it",
        ),
    ],
    offer,
    why_not: |table, id, option| {
        let hold = table.game.holds.get(id)?;
        retort(table, &hold, &order_for(option, &[])?).err()
    },
    answered,
};

fn order_for(option: &str, arguments: &[String]) -> Option<Attack> {
    match option {
        GRAB_ON => Some(grip::grab()),
        STRIKE_BACK => Some(Attack {
            form: arguments.first().map_or(FIST, String::as_str).to_owned(),
            ..Attack::default()
        }),
        _ => None,
    }
}

/// The victim's attack on the thrower and its price, or the rule against it.
fn retort<'a>(table: &Table, hold: &Hold, order: &'a Attack) -> Decided<(Plan<'a>, Price)> {
    let mut plan = Plan::new(table, victim(hold), CharacterId(hold.holder), order)?;
    let unable = able::objection(table, plan.attacker, Deed::Attack(&plan.form));
    unable.or(plan.objections.pop()).map_or(Ok(()), Err)?;
    Threat::of_hold(table, hold).weigh_on(table, &mut plan);
    let price = match Slots::of(table, victim(hold)) {
        Some(_) => Price::Borrowed(forms::time(&plan.form)),
        None => Price::Nothing,
    };
    price.check(table, victim(hold))?;
    Ok((plan, price))
}

fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(hold) = table.game.holds.get(id) else {
        return;
    };
    offer.ask(|| format!("{} is being thrown.", table.name(victim(&hold))));
    let being = table.game.character(victim(&hold));
    for (option, description, parameters) in [
        (GRAB_ON, "Grab the thrower, which prevents it", &[][..]),
        (
            STRIKE_BACK,
            "Attack the thrower; staggering them prevents it",
            &[WITH.parameter],
        ),
    ] {
        if let Some(order) = order_for(option, &[])
            && let Ok((_, price)) = retort(table, &hold, &order)
            && being.sheet.responds
        {
            offer.add_with(option, parameters, || format!("{description}{price}"));
        }
    }
    offer.add(TAKE.name, || "Be thrown");
}

fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let (Some(hold), Some(order)) = (cx.game.holds.get(id), order_for(option, arguments)) else {
        return Ok(());
    };
    let (plan, price) = retort(cx, &hold, &order)?;
    claims::attack(cx, &plan);
    declare::put_in_flight(cx, &plan, 0, 0, |table| {
        let (name, thrower) = (table.name(plan.attacker), table.name(plan.target));
        let text = match option {
            GRAB_ON => format!("{name} grabs at {thrower}"),
            _ => format!("{name} strikes back at {thrower} with {}", plan.form.name),
        };
        grappling::deed(&hold, plan.attacker, text, When::Untimed)
    });
    price.pay(cx, plan.attacker);
    declare::follow_through(cx, &plan);
    Ok(())
}

/// The rules that a throw at someone would break. It declares whatever overrides the map.
pub fn objections(cx: &mut Checking, hold: &Hold, throw: &ThrowUnderWay) -> Decided<Vec<Refusal>> {
    let order = hurl(throw);
    let plan = flight(cx, hold, throw, &order)?;
    measuring::claim(cx, &plan);
    let mut objections = plan.objections;
    // The arms that are full are the ones that throw.
    objections.retain(|found| {
        !found
            .metadata
            .iter()
            .any(|(_, rule)| rule == "GH-STRIKE-09")
    });
    Ok(objections)
}

/// How far a lifted being is thrown at no penalty, in metres (GH-WPN-06).
pub fn range(table: &Table, hold: &Hold) -> i32 {
    let strength = Stats::of(table, CharacterId(hold.holder)).get(Stat::Strength);
    Size::of(hold.size).range(strength)
}

fn hurl(throw: &ThrowUnderWay) -> Attack {
    Attack {
        form: HURLED.to_owned(),
        situation: throw.situation,
        ..Attack::default()
    }
}

fn flight<'a>(
    table: &Table,
    hold: &Hold,
    throw: &ThrowUnderWay,
    order: &'a Attack,
) -> Decided<Plan<'a>> {
    let mut plan = Plan::measured(
        table,
        CharacterId(hold.holder),
        CharacterId(throw.target).into(),
        order,
    )?;
    plan.form.name = "thrown-being".to_owned();
    plan.form.thrown_being = Some(ThrownBeing {
        character: hold.victim,
        size: hold.size,
    });
    // GH-RESP-04
    let bulk = (hold.size / 5).cast_signed();
    plan.form
        .modifiers
        .push(modifier("Size", Stat::Dodge, -bulk));
    Ok(plan)
}

/// Settles the oldest throw whose victim has had their say. Returns whether there was one.
pub fn make_next(cx: &mut Decision) -> Decided<bool> {
    let busy = !cx.game.attacks.is_empty() || !cx.game.harms.is_empty();
    let ready = (cx.game.holds.iter())
        .filter(|(id, _)| !busy && cx.prompts.about(QUESTION.topic, *id).is_none())
        .find_map(|(id, hold)| Some((id, Hold::clone(hold), hold.throw.clone()?)));
    let Some((id, hold, throw)) = ready else {
        return Ok(false);
    };
    let (thrower, being) = (CharacterId(hold.holder), victim(&hold));
    if is_prevented(cx, &hold, &throw) {
        let hold = Hold {
            throw: None,
            ..hold
        };
        holds::take(cx, hold, |table| {
            grappling::throw_prevented(table, thrower, being)
        });
        return Ok(true);
    }
    holds::end(cx, id, |_| Telling::bookkeeping(parties(&hold), "thrown"));
    holds::part(cx, being);
    effects::displace(cx, being);
    match somebody(throw.target).filter(|&target| cx.cast.get(target).is_some()) {
        Some(target) => {
            let order = hurl(&throw);
            let plan = flight(cx, &hold, &throw, &order)?;
            declare::put_in_flight(cx, &plan, 0, 0, |table| {
                grappling::thrown(table, thrower, being, Some(target))
            });
            measuring::tell(cx, &plan);
            declare::follow_through(cx, &plan);
        }
        None => {
            cx.remark(|table| grappling::thrown(table, thrower, being, None));
            let (aim, range) = (throw.to.as_ref().map(points::point), range(cx, &hold));
            knocks::throw(cx, [thrower, being], aim, range);
            dash(cx, thrower, being)?;
        }
    }
    harm::carry_on(cx)?;
    attack::carry_on(cx)?;
    Ok(true)
}

/// The victim has hold of the thrower, or has left them staggered or worse.
fn is_prevented(table: &Table, hold: &Hold, throw: &ThrowUnderWay) -> bool {
    let thrower = CharacterId(hold.holder);
    let mut now = table.game.character(thrower).conditions.iter();
    now.any(|found| found != Condition::Prone && throw.conditions().all(|was| was != found))
        || table.game.holds.between(victim(hold), thrower).is_some()
}

/// A being who is thrown at a wall or the ground takes the damage of a hurled weapon.
fn dash(cx: &mut Decision, thrower: CharacterId, being: CharacterId) -> Decided {
    let form = arsenal::find(Stats::of(cx, thrower), HURLED)?;
    let damage = damage::of_blow(cx, thrower, &form, "damage", Onto::Htc)?;
    floor(cx, being);
    hurt(cx, thrower, being, damage);
    Ok(())
}

/// Brings a thrown being down. They take whatever reaches the one that they hit.
pub fn land(cx: &mut Checking, attack: &AttackInFlight, harm: Option<&HarmInFlight>) {
    let Some(thrown) = attack.form.thrown_being else {
        return;
    };
    let being = CharacterId(thrown.character);
    if cx.cast.get(being).is_none() {
        return;
    }
    let damage = harm.map(|harm| harm.damage).unwrap_or_default();
    let parried = attack.result == ResponseResult::Parried;
    if damage == Hits::default() {
        let by_hand = (attack.parried_with.as_ref()).is_some_and(|form| form.name == FIST);
        let is_met = parried || attack.result == ResponseResult::Avoided;
        if is_met && by_hand && can_catch(Stats::of(cx, attack.target), thrown) {
            cx.remark(|table| Telling::detail([being], table.name(being), "is caught"));
        } else {
            floor(cx, being);
        }
        return;
    }
    floor(cx, being);
    hurt(cx, attack.attacker, being, damage);
    if parried {
        floor(cx, attack.target);
        for who in [attack.target, being] {
            slots::lose(cx, who, Frames::ONE, "lost in the tangle");
        }
    }
}

/// It takes the Strength to throw them.
pub fn can_catch(catcher: Stats, being: ThrownBeing) -> bool {
    catcher.strength_in(Limbs::OneArm) >= Size::of(being.size).to_throw()
}

/// Leaves someone on the ground.
pub fn floor(cx: &mut Checking, who: CharacterId) {
    if !cx.game.character(who).is_down() {
        cx.remark(|table| Telling::detail([who], table.name(who), "falls"));
        conditions::knock_over(cx, who);
    }
}

fn hurt(cx: &mut Checking, thrower: CharacterId, being: CharacterId, damage: Hits) {
    let harm = Harm {
        victim: being.0,
        source: thrower.0,
        damage: Some(damage),
        qualities: vec![Quality::Concussive.into()],
        ..Harm::default()
    };
    harm::begin(cx, harm);
}
