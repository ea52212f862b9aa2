//! Rolling an attack: to hit, then for location or falloff, then for damage (FF-R16).

use longbox_rules::{CharacterId, Decided, Sum, Telling, names};

use super::ammunition;
use super::plan::{CIRCUMSTANCES, Plan, Shot};
use super::record::{HIT, Turn};
use crate::check::{self, Check};
use crate::damage::Blow;
use crate::odds::divided;
use crate::proto::{AttackDeclared, Circumstance, HarmHeld, Location};
use crate::skills::TOP_RATING;
use crate::values::{self, Faculty};
use crate::weapons::Quirk;
use crate::{Decision, Table, armour, settings, wounds};

/// What a hit roll is against when there is nothing better (FF-R08).
const USUAL_DEFENCE: i32 = 6;

/// The most radii that a blast is followed for.
const MOST_FALLOFF: i32 = 100;

/// Each location, with what aiming there adds to hit and what a hit there adds to Effect (FF-FIGHT-08).
fn location_row(location: Location) -> (&'static str, i32, i32) {
    match location {
        Location::Head => ("head", -2, 2),
        Location::Arm => ("arm", -1, -1),
        Location::Legs => ("legs", -1, -1),
        Location::Torso | Location::Unspecified => ("torso", 0, 0),
    }
}

fn targets_of(declared: &AttackDeclared) -> Vec<CharacterId> {
    declared.targets.iter().copied().map(CharacterId).collect()
}

/// `Fred attacks Nigel with club`.
pub fn headline(table: &Table, declared: &AttackDeclared, does: &str) -> Telling {
    let (attacker, targets) = (CharacterId(declared.attacker), targets_of(declared));
    let named: Vec<&str> = targets.iter().map(|&who| table.name(who)).collect();
    let weapon = declared.manner.as_ref().map_or("", |manner| &manner.weapon);
    let text = format!(
        "{} {does} {} with {weapon}",
        table.name(attacker),
        names::list(&named, "and")
    );
    Telling::headline([attacker].into_iter().chain(targets), text)
}

/// Rolls an attack that has been waiting, if it can still be made.
pub fn declared(cx: &mut Decision, declared: &AttackDeclared) -> Decided {
    let (attacker, manner) = (
        CharacterId(declared.attacker),
        declared.manner.clone().unwrap_or_default(),
    );
    // A surprise may have felled them, or the referee changed a setting or a weapon.
    let stands = wounds::unable(cx, attacker).is_none()
        && Plan::new(cx, Some(attacker), &targets_of(declared), &manner).is_ok();
    cx.remark(headline(
        cx,
        declared,
        if stands {
            "attacks"
        } else {
            "can no longer attack"
        },
    ));
    if stands { attack(cx, declared) } else { Ok(()) }
}

pub fn attack(cx: &mut Decision, declared: &AttackDeclared) -> Decided {
    let (attacker, manner) = (
        CharacterId(declared.attacker),
        declared.manner.clone().unwrap_or_default(),
    );
    let plan = Plan::new(cx, Some(attacker), &targets_of(declared), &manner)?;
    let at_once = declared.free || cx.game.fight.is_none();
    if plan.weapon.is_area() {
        let (skill, defence) = (
            to_hit(cx, &plan, attacker, &Turn::default(), true),
            check::difficulty(USUAL_DEFENCE),
        );
        if Check::new(HIT, attacker, &skill, &defence).settle(
            cx,
            ["on target", "a miss, for the referee to place with `blast`"],
        )? {
            blast(cx, &plan, Some(attacker), at_once)?;
        }
    } else {
        let mut harmed = Vec::new();
        for (place, shot) in plan.shots.iter().enumerate() {
            if cx.roster.get(shot.target).is_some() && hits(cx, &plan, attacker, shot, place == 0)?
            {
                harmed.push(strike(cx, &plan, attacker, shot)?);
            }
        }
        land(cx, harmed, at_once)?;
    }
    ammunition::spend(cx, attacker, &plan.weapon, plan.ammunition);
    ammunition::recoil(cx, attacker, &plan.weapon)
}

fn turn_of(table: &Table, who: CharacterId) -> Turn {
    table
        .game
        .fight
        .as_ref()
        .map(|fight| fight.turn(who))
        .unwrap_or_default()
}

/// Wounds count before the limits of 1 and 10, and bonus points after them (FF-R08).
fn to_hit(table: &Table, plan: &Plan, attacker: CharacterId, target: &Turn, first: bool) -> Sum {
    let mut skill = plan.weapon.skill(table, attacker);
    for (circumstance, name, amount) in CIRCUMSTANCES {
        let declared = match circumstance {
            Circumstance::Dodging => turn_of(table, attacker).dodging,
            Circumstance::TargetDodging => target.dodging,
            _ => false,
        };
        skill.add(
            name,
            if declared || plan.has(circumstance) {
                amount
            } else {
                0
            },
        );
    }
    let (location, aiming, _) = location_row(plan.manner.aim());
    skill.add(location, aiming);
    skill.add("", plan.manner.modifier);
    let mut skill = values::hampered(table, attacker, skill.plus(&plan.handling));
    skill.cap("limit", TOP_RATING);
    skill.add("bonus", if first { plan.manner.bonus } else { 0 });
    skill
}

fn hits(
    cx: &mut Decision,
    plan: &Plan,
    attacker: CharacterId,
    shot: &Shot,
    first: bool,
) -> Decided<bool> {
    let target = shot.target;
    let turn = if wounds::unable(cx, target).is_none() {
        turn_of(cx, target)
    } else {
        Turn::default()
    };
    let with = [&plan.manner.defence, &turn.defends_with]
        .into_iter()
        .find(|with| !with.is_empty());
    let offered = with.and_then(|with| Faculty::read(with).ok()?.value(cx, target));
    let mut defence = values::best(check::difficulty(USUAL_DEFENCE), offered);
    defence.add(
        "bonus",
        turn.defence_bonus + if first { plan.manner.defence_bonus } else { 0 },
    );
    let skill = to_hit(cx, plan, attacker, &turn, first);
    let mut check = Check {
        opponent: Some(target),
        ..Check::new(HIT, attacker, &skill, &defence)
    };
    if defence.working() != USUAL_DEFENCE.to_string() {
        check = check.against(target);
    }
    let whom = if plan.shots.len() > 1 {
        format!(" on {}", cx.name(target))
    } else {
        String::new()
    };
    let rolled = check.roll(cx)?;
    let hit = rolled.succeeded();
    // Of several shots, any hit makes the attack a success.
    rolled.tell(
        cx,
        &format!("{}{whom}", if hit { "hit" } else { "miss" }),
        hit || first,
    );
    Ok(hit)
}

fn strike(cx: &mut Decision, plan: &Plan, attacker: CharacterId, shot: &Shot) -> Decided<HarmHeld> {
    let mut location = plan.manner.aim();
    if location == Location::Unspecified && cx.settings.is_on(&settings::HIT_LOCATIONS) {
        let throw = cx.roll(attacker, "location", 2, 6)?;
        let (found, name) = match throw.total() {
            2 => (Location::Head, "head"),
            3 => (Location::Arm, "right arm"),
            4 => (Location::Arm, "left arm"),
            5..=9 => (Location::Torso, "torso"),
            _ => (Location::Legs, "legs"),
        };
        cx.remark(Telling::detail(
            [shot.target],
            "location",
            format!("{} = {}, {name}", throw.shown(), throw.total()),
        ));
        location = found;
    }
    let (name, _, more) = location_row(location);
    let mut effect = shot.effect.clone();
    effect.add(name, more);
    damage(cx, plan, Some(attacker), shot, effect, location)
}

/// Has an area weapon go off, with its falloff rolled for each victim (FF-FIGHT-17).
pub fn blast(
    cx: &mut Decision,
    plan: &Plan,
    source: Option<CharacterId>,
    at_once: bool,
) -> Decided {
    let ends_at = plan.weapon.quirk(|quirk| {
        if let Quirk::EndsAt(feet) = quirk {
            Some(feet)
        } else {
            None
        }
    });
    let mut harmed = Vec::new();
    for shot in &plan.shots {
        let (victim, feet) = (shot.target, shot.from_centre);
        if cx.roster.get(victim).is_none() {
            continue;
        }
        let (dice, mut effect) = (
            (divided(feet, plan.weapon.radius) - 1).max(0),
            shot.effect.clone(),
        );
        // So many dice would leave nothing even if each were a 1.
        if dice >= effect.total().min(MOST_FALLOFF) || ends_at.is_some_and(|limit| feet > limit) {
            cx.remark(Telling::detail(
                [victim],
                cx.name(victim),
                format!("at {feet} ft, out of its reach"),
            ));
            continue;
        }
        let mut text = format!("at {feet} ft");
        if dice > 0 {
            let throw = cx.roll(victim, "falloff", dice.unsigned_abs(), 6)?;
            effect.add("falloff", -throw.total());
            text = format!("{text}, less {throw}");
        }
        cx.remark(Telling::detail([victim], cx.name(victim), text));
        harmed.push(damage(
            cx,
            plan,
            source,
            shot,
            effect,
            Location::Unspecified,
        )?);
    }
    land(cx, harmed, at_once)
}

fn damage(
    cx: &mut Decision,
    plan: &Plan,
    source: Option<CharacterId>,
    shot: &Shot,
    mut effect: Sum,
    location: Location,
) -> Decided<HarmHeld> {
    // FF-R12
    let location = if location == Location::Unspecified {
        Location::Torso
    } else {
        location
    };
    if let Some(armour) = armour::best(
        cx.game.sheet_of(shot.target),
        plan.shelter.as_ref(),
        &plan.weapon,
        location,
    ) {
        effect.add(armour.name, -armour.value);
    }
    let blow = Blow {
        victim: shot.target,
        source,
        effect: &effect,
        columns: &shot.columns,
        furthest: plan.furthest(),
    };
    let harms = match &plan.result {
        Some(result) => {
            cx.remark(Telling::detail(
                [shot.target],
                "damage",
                format!("the referee rules {result}"),
            ));
            blow.read(cx, result)?
        }
        None => blow.roll(cx)?,
    };
    Ok(HarmHeld {
        character: shot.target.0,
        harms: harms.into_iter().map(i32::from).collect(),
        landed: 0,
    })
}

fn land(cx: &mut Decision, harmed: Vec<HarmHeld>, at_once: bool) -> Decided {
    for held in harmed.into_iter().filter(|held| !held.harms.is_empty()) {
        let (victim, harms) = (CharacterId(held.character), Vec::from_iter(held.harms()));
        if at_once {
            wounds::land(cx, victim, &harms, None)?;
        } else {
            let text = format!(
                "{} lands on {} as the round ends",
                wounds::letters(harms),
                cx.name(victim)
            );
            cx.record(held, Telling::bookkeeping([victim], text));
        }
    }
    Ok(())
}
