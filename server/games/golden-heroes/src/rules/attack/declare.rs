//! Declaring an attack: every check, then the payment, then the declaration.

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use super::{charge, respond, screen, surprise};
use crate::forbidden;
use crate::model::{Checking, Table, forms, tables};
use crate::proto::{Attack, AttackDeclared, AttackForm, Quality};
use crate::rules::claims;
use crate::rules::holds::grip;
use crate::rules::time::turn;
use crate::rules::{effects, notice, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;

const MAX_ALSO_CAUGHT: usize = 20;

/// An attack that is in flight, with its time spent and the rest of its price still to pay.
#[must_use]
pub struct Declared<'a>(Plan<'a>);

/// Makes every check. The last, of `--respond`, needs the attack to be in flight.
pub fn declare<'a>(cx: &mut Checking, order: &'a Attack, in_volley: bool) -> Decided<Declared<'a>> {
    let attacker = cx.character(&order.attacker)?;
    let target = cx.character(&order.target)?;
    if !order.obstacle.is_empty() && !cx.author().referee {
        return Err(Refusal::referee_only("say what is behind the target"));
    }
    let also_caught = also_caught(cx, order, attacker, target)?;
    let mut plan = Plan::new(cx, attacker, target, order)?;
    plan.in_volley = in_volley;
    claims::attack(cx, &plan);
    let targets = [&[target], &also_caught[..]].concat();
    let fronts = screen::fronts(cx, &targets, &order.screened)?;
    plan.objections.extend(too_many_targets(&plan));
    let further = further_plans(cx, &mut plan, &also_caught)?;
    plan.objections.extend(needless_waiver(cx, &plan));
    cx.appear_to(attacker, &targets);
    let time_told_as = if in_volley {
        Telling::bookkeeping
    } else {
        Telling::footer
    };
    let (deed, time) = (Deed::Attack(&plan.form), forms::time(&plan.form));
    let when = turn::act_telling(cx, attacker, deed, time, time_told_as)?;
    for objection in std::mem::take(&mut plan.objections) {
        cx.unless_forced(objection)?;
    }

    let burst = if also_caught.is_empty() || plan.second_form.is_some() {
        0
    } else {
        cx.game.next_id()
    };
    let first = put_in_flight(cx, &plan, burst, 0, |table| {
        let headline = headline(table, [attacker, target], &plan.form);
        let told_as = if in_volley {
            Telling::bookkeeping
        } else {
            Telling::headline
        };
        told_as([attacker, target], format!("{headline}{when}")).or_else(Secrecy::Open, headline)
    });
    respond::check_answers_in_advance(cx, first)?;
    let mut launched = vec![first];
    for (plan, front) in further.iter().zip(&fronts[1..]) {
        let caught = plan.target;
        let front = front.map_or(0, |place| launched[place]);
        let id = put_in_flight(cx, plan, burst, front, |table| {
            let text = format!("also catches {}", table.name(caught));
            Telling::detail([attacker, caught], "burst", &text).or_else(Secrecy::Open, text)
        });
        respond::check_answers_in_advance(cx, id)?;
        launched.push(id);
    }
    Ok(Declared(plan))
}

/// The attack as it comes at each further target. The rules that those break are added to `first`'s:
/// all of them for a target who is aimed at, and only surprise's for one who is merely caught.
fn further_plans<'a>(
    table: &Table,
    first: &mut Plan<'a>,
    targets: &[CharacterId],
) -> Decided<Vec<Plan<'a>>> {
    let mut plans = Vec::new();
    for &target in targets {
        let mut plan = first.also_at(table, target)?;
        let objections = match first.second_form {
            Some(_) => std::mem::take(&mut plan.objections),
            None => Vec::from_iter(surprise::objection(table, &plan)),
        };
        for objection in objections {
            if !first.objections.contains(&objection) {
                first.objections.push(objection);
            }
        }
        plans.push(plan);
    }
    Ok(plans)
}

impl Declared<'_> {
    pub fn pay(self, cx: &mut Checking) {
        follow_through(cx, &self.0);
    }
}

/// Pays the points of any blow that has been struck and any Frame to recover, spends what was saved up
/// for it, and lets the attacker's powers follow it up.
pub fn follow_through(cx: &mut Checking, plan: &Plan) {
    let attacker = plan.attacker;
    charge::recover(cx, plan);
    if let Some(cost) = &plan.form.cost {
        pools::spend(cx, attacker, cost);
    }
    effects::end_those(cx, |effect| {
        effect.for_one_attack && effect.character == attacker.0
    });
    notice::draw(cx, attacker);
    let powers = Stats::of(cx, attacker)
        .powers()
        .filter_map(|(power, held)| Some((power.attack.after_own_attack?, held.clone())));
    for (follow_up, held) in powers.collect::<Vec<_>>() {
        follow_up(cx, &held, plan);
    }
}

fn is_superpowered(table: &Table, who: CharacterId) -> bool {
    table.game.character(who).sheet.superpowered
}

/// Someone who may not see the target's sheet is not told this, and their waiver does nothing.
fn needless_waiver(cx: &Checking, plan: &Plan) -> Option<Refusal> {
    let is_needless = plan.order.no_push_back && is_superpowered(cx, plan.target);
    (is_needless && cx.author_sees_sheet_of(plan.target)).then(|| {
        forbidden(
            "GH-DMG-04",
            "Push-back is waived only against those without superpowers.",
            "Leave out --no-push-back.",
        )
    })
}

fn too_many_targets(plan: &Plan) -> Option<Refusal> {
    let (order, name) = (plan.order, &plan.form.name);
    let is = |quality| forms::has_quality(&plan.form, quality);
    let split = plan.second_form.is_some();
    if !order.screened.is_empty() && !is(Quality::Area) {
        let message = format!("`{name}` is not an area blast.");
        Some(forbidden(
            "GH-POW-energy-area",
            message,
            "Leave out --beyond.",
        ))
    } else if !order.also_caught.is_empty() && !is(Quality::Burst) && !split {
        let message = format!("`{name}` strikes one target.");
        Some(forbidden("GH-WPN-05", message, "Leave out --also."))
    } else if order.second_htc_dice.or(order.second_htk_dice).is_some() && !split {
        let hint = "Only a dual blast is, and --also names its second target.";
        Some(forbidden(
            "GH-POW-energy-dual",
            "That attack is not split.",
            hint,
        ))
    } else {
        None
    }
}

/// Puts a planned attack in flight, and returns its id. It refuses nothing, so it can follow a roll.
/// Its time and its points are the caller's to charge.
pub fn put_in_flight(
    cx: &mut Checking,
    plan: &Plan,
    burst: u32,
    screened_by: u32,
    tell: impl FnOnce(&Table) -> Telling,
) -> u32 {
    let id = cx.game.next_id();
    let declared = AttackDeclared {
        id,
        attacker: plan.attacker.0,
        target: plan.target.0,
        form: Some(plan.form.clone()),
        modifiers: plan.modifiers.clone(),
        burst,
        screened_by,
        bonus_htk: plan.order.bonus_htk,
        surprise: plan.bars_response || plan.situation.surprise,
        obstacle: plan.obstacle.clone(),
        no_push_back: plan.order.no_push_back
            && (cx.author_sees_sheet_of(plan.target) || !is_superpowered(cx, plan.target)),
        in_volley: plan.in_volley,
        metres: Some(plan.metres()),
    };
    cx.record(declared, |table| {
        tell(table).seen_by(Secrecy::Sheet(plan.attacker))
    });
    surprise::spring(cx, plan);
    id
}

/// The further targets of a burst. Nobody may be named twice, the attacker included.
fn also_caught(
    cx: &Checking,
    order: &Attack,
    attacker: CharacterId,
    target: CharacterId,
) -> Decided<Vec<CharacterId>> {
    let count = order.also_caught.len() + order.screened.len();
    Refusal::unless_within("The number also caught", count, 0, MAX_ALSO_CAUGHT)?;
    let mut named = vec![attacker, target];
    let screened = order.screened.iter().map(|rear| &rear.character);
    for name in order.also_caught.iter().chain(screened) {
        named.push(cx.character(name)?);
    }
    match (1..named.len()).find(|&place| named[..place].contains(&named[place])) {
        None => Ok(named.split_off(2)),
        Some(place) => Err(Refusal::new(
            Reason::BadUsage,
            format!("{} is named twice.", cx.known_as(named[place])),
            "Name the attacker, then each target once.",
        )),
    }
}

pub fn headline(table: &Table, parties: [CharacterId; 2], attack: &AttackForm) -> String {
    let [attacker, target] = parties.map(|who| table.name(who));
    if let Some(deed) = grip::headline(attack, target) {
        return format!("{attacker} {deed}");
    }
    match attack.name.as_str() {
        "fist" => format!("{attacker} punches {target}"),
        "foot" => format!("{attacker} kicks {target}"),
        form if forms::has_quality(attack, Quality::RunsOver) => {
            format!("{attacker} drives the {form} at {target}")
        }
        form if attack.object.is_some() => format!("{attacker} hurls the {form} at {target}"),
        form if tables::is_melee(attack.attack_class()) => {
            format!("{attacker} strikes at {target} with {form}")
        }
        form => format!("{attacker} attacks {target} with {form}"),
    }
}
