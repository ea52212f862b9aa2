//! Declaring an attack: every check, then the payment, then the declaration.

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use super::blast::{Blast, Caught};
use super::{charge, measuring, respond, screen, strike, surprise};
use crate::forbidden;
use crate::model::{Checking, Table, forms, tables};
use crate::proto::{Attack, AttackDeclared, AttackForm, Quality};
use crate::rules::claims;
use crate::rules::holds::grip;
use crate::rules::time::turn;
use crate::rules::{effects, notice, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Aiming, Plan};
use crate::stats::hooks::bars::Deed;
use crate::stats::sighting::Spot;
use crate::stats::time::When;

const MAX_ALSO_CAUGHT: usize = 20;

/// An attack that is in flight, with its time spent and the rest of its price still to pay.
#[must_use]
pub struct Declared<'a> {
    plan: Plan<'a>,
    flight: Flight,
    /// Those whom a blast is yet to catch, since no check may know of them.
    hidden: Vec<Caught>,
}

/// The attacks that one order has put in flight.
struct Flight {
    /// What they share rolls under; 0 if they share none.
    burst: u32,
    launched: Vec<(CharacterId, u32)>,
}

/// Makes every check. The last, of `--respond`, needs the attack to be in flight.
pub fn declare<'a>(cx: &mut Checking, order: &'a Attack, in_volley: bool) -> Decided<Declared<'a>> {
    let attacker = cx.character(&order.attacker)?;
    let spot = spot(cx, order)?;
    if !order.obstacle.is_empty() && !cx.author().referee {
        return Err(Refusal::referee_only("say what is behind the target"));
    }
    let also_caught = also_caught(cx, order, attacker, spot)?;
    let mut plan = Plan::measured(cx, attacker, spot, order)?;
    plan.in_volley = in_volley;
    claims::attack(cx, &plan);
    let blast = Blast::of(cx, &plan)?;
    let caught = match &blast {
        Some(blast) => blast.in_view.clone(),
        None => screen::as_named(
            cx,
            &[&[plan.target], &also_caught[..]].concat(),
            &order.screened,
        )?,
    };
    let targets = Vec::from_iter(caught.iter().map(|it| it.who));
    plan.objections.extend(too_many_targets(&plan));
    let further = further_plans(cx, &mut plan, &targets)?;
    further.iter().for_each(|plan| measuring::claim(cx, plan));
    plan.objections.extend(needless_waiver(cx, &plan));
    let (deed, time) = (Deed::Attack(&plan.form), forms::time(&plan.form));
    if !plan.objections.is_empty() && !cx.is_forced() {
        // The refusal that the steps below would come to, with nothing recorded for autoplay to take back.
        cx.no_prompt_open()?;
        let too_soon = turn::objection(cx, attacker, deed, time);
        return Err(too_soon.unwrap_or_else(|| plan.objections.swap_remove(0)));
    }
    cx.appear_to(attacker, &targets);
    let time_told_as = if in_volley {
        Telling::bookkeeping
    } else {
        Telling::footer
    };
    let when = turn::act_telling(cx, attacker, deed, time, time_told_as)?;
    for objection in std::mem::take(&mut plan.objections) {
        cx.unless_forced(objection)?;
    }

    let hidden = (blast.as_ref()).map_or_else(Vec::new, |blast| blast.hidden.clone());
    let is_burst = caught.len() + hidden.len() > 1 && plan.second_form.is_none();
    let mut flight = Flight {
        burst: if is_burst { cx.game.next_id() } else { 0 },
        launched: Vec::new(),
    };
    // A blast may strike someone else before its target, or be aimed at nobody.
    let leads = targets.first() == Some(&plan.target);
    if leads {
        let first = put_in_flight(cx, &plan, flight.burst, 0, |table| {
            opening(table, &plan, when)
        });
        flight.launched.push((plan.target, first));
        respond::check_answers_in_advance(cx, first)?;
    } else {
        cx.remark(|table| opening(table, &plan, when));
    }
    measuring::tell(cx, &plan);
    if let Some(blast) = &blast {
        blast.tell(cx, attacker);
    }
    for other in &caught[usize::from(leads)..] {
        let own = further.iter().find(|plan| plan.target == other.who);
        let id = flight.add(cx, own.unwrap_or(&plan), other.behind, blast.is_some());
        if let Some(own) = own {
            measuring::tell(cx, own);
        }
        respond::check_answers_in_advance(cx, id)?;
    }
    if blast.is_some() {
        allow_for_the_hidden(cx, &caught)?;
    }
    Ok(Declared {
        plan,
        flight,
        hidden,
    })
}

/// What an order is aimed at.
fn spot(cx: &Checking, order: &Attack) -> Decided<Spot> {
    match &order.at {
        None => Ok(cx.character(&order.target)?.into()),
        Some(point) if order.target.is_empty() => Ok(Spot::Point(cx.point_on_map(point)?)),
        Some(_) => Err(Refusal::new(
            Reason::BadUsage,
            "A blast is aimed at a target or at a point.",
            "Leave out the target, or --at.",
        )),
    }
}

/// The first line of an attack.
fn opening(table: &Table, plan: &Plan, when: When) -> Telling {
    let (attacker, form) = (plan.attacker, &plan.form);
    let (about, headline) = match plan.aiming {
        Aiming::At(Spot::Point(point)) => {
            let text = format!("{} fires {} at {point}", table.name(attacker), form.name);
            (vec![attacker], text)
        }
        _ => (
            vec![attacker, plan.target],
            headline(table, [attacker, plan.target], form),
        ),
    };
    let told_as = if plan.in_volley {
        Telling::bookkeeping
    } else {
        Telling::headline
    };
    (told_as(about, format!("{headline}{when}")).seen_by(Secrecy::Sheet(attacker)))
        .or_else(Secrecy::Open, headline)
}

/// Has entered dice taken or refused in the same way, whether or not a blast finds anyone hidden.
fn allow_for_the_hidden(cx: &mut Checking, in_view: &[Caught]) -> Decided {
    if !in_view.is_empty() {
        cx.check_next_die(strike::LABEL, 20)?;
    }
    cx.dice_depend_on_a_secret();
    Ok(())
}

impl Flight {
    /// Launches the attack on a further target, and returns its id. `is_told` if the map has already
    /// said that they are caught.
    fn add(
        &mut self,
        cx: &mut Checking,
        plan: &Plan,
        behind: Option<CharacterId>,
        is_told: bool,
    ) -> u32 {
        let front = self.launched.iter().find(|(who, _)| Some(*who) == behind);
        let id = put_in_flight(cx, plan, self.burst, front.map_or(0, |it| it.1), |table| {
            let parties = [plan.attacker, plan.target];
            let text = format!("also catches {}", table.name(plan.target));
            let telling = match is_told {
                true => Telling::bookkeeping(parties, &text),
                false => Telling::detail(parties, "burst", &text),
            };
            telling.or_else(Secrecy::Open, text)
        });
        self.launched.push((plan.target, id));
        id
    }
}

/// The attack as it comes at each target but `first`'s own. The rules that those break are added to
/// `first`'s: all of them for a target who is aimed at, and only surprise's for one who is merely caught.
fn further_plans<'a>(
    table: &Table,
    first: &mut Plan<'a>,
    targets: &[CharacterId],
) -> Decided<Vec<Plan<'a>>> {
    let mut plans = Vec::new();
    let own = first.target;
    for &target in targets.iter().filter(|&&target| target != own) {
        let mut plan = first.also_at(table, target)?;
        let objections = match first.second_form {
            Some(_) => {
                let apart = measuring::too_far_apart(table, own, target);
                Vec::from_iter(plan.objections.drain(..).chain(apart))
            }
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
    pub fn pay(mut self, cx: &mut Checking) {
        for caught in &self.hidden {
            // The order has been checked, and nothing about a further target can be refused.
            if let Ok(plan) = self.plan.also_at(cx, caught.who) {
                self.flight.add(cx, &plan, caught.behind, false);
                measuring::tell(cx, &plan);
            }
        }
        follow_through(cx, &self.plan);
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
    spot: Spot,
) -> Decided<Vec<CharacterId>> {
    let count = order.also_caught.len() + order.screened.len();
    Refusal::unless_within("The number also caught", count, 0, MAX_ALSO_CAUGHT)?;
    let mut named = vec![attacker, spot.character().unwrap_or(CharacterId(0))];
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
