//! The `attack` command: every check, then the payment, then the declaration.

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use super::plan::Plan;
use super::{charge, respond, screen, surprise};
use crate::figures::Figures;
use crate::proto::{Attack, AttackDeclared, AttackForm, Charge, Quality, Situation};
use crate::surroundings::obstacles;
use crate::time::turn;
use crate::{Decision, Table, arsenal, effects, forbidden, holds, pools, tables};

const MAX_ALSO_CAUGHT: usize = 20;

#[rustfmt::skip]
pub const ATTACK: Verb = Verb {
    name: "attack",
    takes: "ATTACKER TARGET",
    flags: &[
        Flag::value("with", "ATTACK", "An attack on the sheet, any weapon or weapon type, or an object to throw"),
        Flag::value("also", "NAME...", "Someone else caught by a burst, or a dual blast's second target"),
        Flag::value("beyond", "NAME[:FRONT]...", "Someone in an area blast behind FRONT, or next in line"),
        Flag::value("second-htc-dice", "N", "Dice of HTC that a dual blast's second target gets"),
        Flag::value("second-htk-dice", "N", "Dice of HTK that a dual blast's second target gets"),
        Flag::value("htc-dice", "N", "Dice of HTC, for an attack such as energy"),
        Flag::value("htk-dice", "N", "Dice of HTK, for an attack such as energy"),
        Flag::value("bonus-htk", "N", "Put this much of the Damage Modifier on HTK"),
        Flag::value("hold-back", "N", "Leave this much of the Damage Modifier unused"),
        Flag::switch("behind", "From behind: +2"),
        Flag::switch("above", "From above: +1, unless also from behind"),
        Flag::switch("unaware", "The target is unaware of the attack: +2"),
        Flag::switch("restrained", "The target is restrained: +4"),
        Flag::switch("obscured", "The attacker's vision is obscured: -3"),
        Flag::value("cover", "N", "The target's cover, from 1 to 10"),
        Flag::value("range", "METRES", "The distance, if it may be past normal range"),
        Flag::value("modifier", "N", "Anything else to add to the strike roll"),
        Flag::switch("past-shield", "The target's shield is not in the way"),
        Flag::switch("surprise", "The target cannot respond"),
        Flag::switch("charge", "It ends a charge of 4 m or more: the charge's Damage Modifier"),
        Flag::switch("charge-blow", "A charge that ends in a heavy punch or kick, then a Frame to recover"),
        Flag::value("precision", "N", "With Precision, take N off both the strike and the response"),
        Flag::switch("major", "It drops a minor thug, though it comes from no power"),
        Flag::value("into", "OBSTACLE", "What is behind the target, such as wall or door:6"),
        obstacles::GAP,
        Flag::switch("no-push-back", "Waive push-back against someone without superpowers"),
    ],
    summary: "Attack someone. Dice: strike, critical, response, HTC, HTK, a parry's damage, footing",
    example: "attack Stalker Thug1 --with fist --behind",
    reads: Reads::Command(|words| Ok(read_attack(words)?.into())),
};

pub(super) fn read_attack(words: &Words) -> Decided<Attack> {
    let situation = Situation {
        behind: words.has("behind"),
        above: words.has("above"),
        unaware: words.has("unaware"),
        restrained: words.has("restrained"),
        cover: words.number("cover")?.unwrap_or(0),
        obscured: words.has("obscured"),
        range: words.number("range")?,
        surprise: words.has("surprise"),
        past_shield: words.has("past-shield"),
        modifier: words.number("modifier")?.unwrap_or(0),
    };
    let charge = match (words.has("charge-blow"), words.has("charge")) {
        (true, _) => Charge::HeavyBlow,
        (false, true) => Charge::Plain,
        (false, false) => Charge::Unspecified,
    };
    let order = Attack {
        attacker: words.argument(0),
        target: words.argument(1),
        form: words.text("with"),
        also_caught: words.all("also"),
        screened: (words.all("beyond").iter())
            .map(|text| screen::read(text))
            .collect(),
        second_htc_dice: words.number("second-htc-dice")?,
        second_htk_dice: words.number("second-htk-dice")?,
        situation: Some(situation),
        htc_dice: words.number("htc-dice")?,
        htk_dice: words.number("htk-dice")?,
        bonus_htk: words.number("bonus-htk")?.unwrap_or(0),
        obstacle: words.text("into"),
        obstacle_metres: words.number("gap")?.unwrap_or(0),
        held_back: words.number("hold-back")?.unwrap_or(0),
        no_push_back: words.has("no-push-back"),
        grip: None,
        charge: charge.into(),
        precision: words.number("precision")?.unwrap_or(0),
        major: words.has("major"),
    };
    Ok(order)
}

pub fn decide(cx: &mut Decision, order: &Attack) -> Decided {
    declare(cx, order, false)
}

pub(super) fn declare(cx: &mut Decision, order: &Attack, in_volley: bool) -> Decided {
    let attacker = cx.character(&order.attacker)?;
    let target = cx.character(&order.target)?;
    if !order.obstacle.is_empty() && !cx.author().referee {
        return Err(Refusal::referee_only("say what is behind the target"));
    }
    let also_caught = also_caught(cx, order, attacker, target)?;
    let mut plan = Plan::new(cx, attacker, target, order)?;
    plan.in_volley = in_volley;
    let targets = [&[target], &also_caught[..]].concat();
    let fronts = screen::fronts(cx, &targets, &order.screened)?;
    plan.objections.extend(too_many_targets(&plan));

    plan.objections.extend(needless_waiver(cx, &plan));
    cx.appear_to(attacker, &targets);
    let time_told_as = if in_volley {
        Telling::bookkeeping
    } else {
        Telling::footer
    };
    let when = turn::act_telling(cx, attacker, arsenal::time(&plan.form), time_told_as)?;
    for objection in std::mem::take(&mut plan.objections) {
        cx.unless_forced(objection)?;
    }

    let burst = if also_caught.is_empty() || plan.second_form.is_some() {
        0
    } else {
        cx.game.next_id()
    };
    let headline = headline(cx, [attacker, target], &plan.form);
    let told_as = if in_volley {
        Telling::bookkeeping
    } else {
        Telling::headline
    };
    let telling = told_as([attacker, target], format!("{headline}{when}"));
    let cost = plan.form.cost.clone();
    let telling = telling.or_else(Secrecy::Open, headline);
    let mut launched = vec![launch(cx, &plan, burst, 0, telling)?];
    plan.form = plan.second_form.take().unwrap_or(plan.form);
    for (caught, front) in also_caught.into_iter().zip(&fronts[1..]) {
        plan.target = caught;
        let front = front.map_or(0, |place| launched[place]);
        let text = format!("also catches {}", cx.name(caught));
        let telling = Telling::detail([attacker, caught], "burst", &text);
        launched.push(launch(
            cx,
            &plan,
            burst,
            front,
            telling.or_else(Secrecy::Open, text),
        )?);
    }
    charge::recover(cx, &plan);
    if let Some(cost) = &cost {
        pools::spend(cx, attacker, cost);
    }
    effects::end_those(cx, |effect| {
        effect.for_one_attack && effect.character == attacker.0
    });
    let powers = Figures::of(cx, attacker)
        .powers()
        .map(|(power, held)| (power.attacked, held.clone()));
    for (attacked, held) in powers.collect::<Vec<_>>() {
        attacked(cx, &held, &plan);
    }
    Ok(())
}

fn is_superpowered(table: &Table, who: CharacterId) -> bool {
    table.game.character(who).sheet.superpowered
}

/// Someone who may not see the target's sheet is not told this, and their waiver does nothing.
fn needless_waiver(cx: &Decision, plan: &Plan) -> Option<Refusal> {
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
    let is = |quality| arsenal::has_quality(&plan.form, quality);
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

/// Puts a planned attack in flight, and returns its id. Its time and its points are the
/// caller's to charge.
fn launch(
    cx: &mut Decision,
    plan: &Plan,
    burst: u32,
    screened_by: u32,
    telling: Telling,
) -> Decided<u32> {
    let id = put_in_flight(cx, plan, burst, screened_by, telling);
    respond::check_answers_in_advance(cx, id)?;
    Ok(id)
}

/// Like `launch`, but refuses nothing, so it can follow a roll.
pub fn put_in_flight(
    cx: &mut Decision,
    plan: &Plan,
    burst: u32,
    screened_by: u32,
    telling: Telling,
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
        surprise: plan.bars_response || surprise::succeeds(cx, plan),
        obstacle: plan.obstacle.clone(),
        no_push_back: plan.order.no_push_back
            && (cx.author_sees_sheet_of(plan.target) || !is_superpowered(cx, plan.target)),
        in_volley: plan.in_volley,
    };
    cx.record(declared, telling.seen_by(Secrecy::Sheet(plan.attacker)));
    surprise::spring(cx, plan);
    id
}

/// The further targets of a burst. Nobody may be named twice, the attacker included.
fn also_caught(
    cx: &Decision,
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

pub(super) fn headline(table: &Table, parties: [CharacterId; 2], attack: &AttackForm) -> String {
    let [attacker, target] = parties.map(|who| table.name(who));
    if let Some(deed) = holds::grip::headline(attack, target) {
        return format!("{attacker} {deed}");
    }
    match attack.name.as_str() {
        "fist" => format!("{attacker} punches {target}"),
        "foot" => format!("{attacker} kicks {target}"),
        form if arsenal::has_quality(attack, Quality::RunsOver) => {
            format!("{attacker} drives the {form} at {target}")
        }
        form if attack.object.is_some() => format!("{attacker} hurls the {form} at {target}"),
        form if tables::is_melee(attack.attack_class()) => {
            format!("{attacker} strikes at {target} with {form}")
        }
        form => format!("{attacker} attacks {target} with {form}"),
    }
}
