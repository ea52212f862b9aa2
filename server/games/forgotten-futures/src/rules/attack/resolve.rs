//! Rolling an attack: to hit, then for location or falloff, then for damage (FF-R16).

use longbox_rules::{CharacterId, Decided, Sum, Telling};

use super::plan::{AttackPlan, Shot};
use super::{Measured, blast};
use crate::model::attack::{CIRCUMSTANCES, USUAL_DEFENCE, location_rolled, location_row};
use crate::model::fight::{HIT, Turn};
use crate::model::skills::TOP_RATING;
use crate::model::{harm, settings};
use crate::proto::{AttackDeclared, HarmHeld, Location};
use crate::rules::damage::Blow;
use crate::rules::{ammunition, wounds};
use crate::stats::armour;
use crate::stats::check::Check;
use crate::stats::values::{self, Faculty};
use crate::stats::wounds::is_able;
use crate::{Decision, Table, text};

/// Rolls an attack that has been waiting, if it can still be made.
pub fn waiting(cx: &mut Decision, declared: &AttackDeclared) -> Decided {
    let attacker = CharacterId(declared.attacker);
    let targets = Vec::from_iter(declared.targets.iter().copied().map(CharacterId));
    let manner = declared.manner.clone().unwrap_or_default();
    // A surprise may have felled them, or the referee changed a setting or a weapon.
    let mut measured = Measured::new(cx, Some(attacker), &targets, &manner)
        .ok()
        .filter(|_| is_able(cx, attacker));
    if declared.overrules_map {
        measured.iter_mut().for_each(Measured::overrule);
    }
    let does = if measured.as_ref().is_some_and(Measured::can_be_made) {
        "attacks"
    } else {
        "can no longer attack"
    };
    cx.remark(|table| text::attack::headline(table, declared, does));
    measured.map_or(Ok(()), |it| attack(cx, attacker, &it, declared.free))
}

/// Rolls an attack. In a fight its wounds wait for the round's end, unless it is `free`.
pub fn attack(
    cx: &mut Decision,
    attacker: CharacterId,
    measured: &Measured,
    free: bool,
) -> Decided {
    measured.tell(cx, attacker);
    if !measured.can_be_made() {
        return Ok(());
    }
    let (typed, at_once) = (&measured.typed, free || cx.game.fight.is_none());
    if typed.weapon.is_area() {
        let plan = measured.against(None).unwrap_or(typed);
        let (skill, defence) = (
            to_hit(cx, plan, attacker, None, true),
            values::difficulty(USUAL_DEFENCE),
        );
        if Check::new(HIT, attacker, &skill, &defence).settle(
            cx,
            ["on target", "a miss, for the referee to place with `blast`"],
        )? {
            blast(cx, measured, Some(attacker), at_once)?;
        }
    } else {
        let mut harmed = Vec::new();
        for (place, target) in typed.shots.iter().map(|shot| shot.target).enumerate() {
            let Some(plan) = measured.against(Some(target)) else {
                continue;
            };
            let shot = &plan.shots[place];
            if cx.cast.get(target).is_some() && hits(cx, plan, attacker, shot, place == 0)? {
                harmed.push(strike(cx, plan, attacker, shot)?);
            }
        }
        land(cx, harmed, at_once)?;
    }
    ammunition::spend(cx, attacker, &typed.weapon, typed.ammunition);
    ammunition::recoil(cx, attacker, &typed.weapon)
}

/// Wounds count before the limits of 1 and 10, and bonus points after them (FF-R08).
fn to_hit(
    table: &Table,
    plan: &AttackPlan,
    attacker: CharacterId,
    target: Option<CharacterId>,
    first: bool,
) -> Sum {
    let mut skill = plan.skill.clone();
    for (circumstance, name, amount) in CIRCUMSTANCES {
        if plan.counts(table, circumstance, attacker, target) {
            skill.add(name, amount);
        }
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
    plan: &AttackPlan,
    attacker: CharacterId,
    shot: &Shot,
    first: bool,
) -> Decided<bool> {
    let target = shot.target;
    let turn = if is_able(cx, target) {
        cx.game.turn(target)
    } else {
        Turn::default()
    };
    let with = [&plan.manner.defence, &turn.defends_with]
        .into_iter()
        .find(|with| !with.is_empty());
    let offered = with.and_then(|with| Faculty::read(with).ok()?.value(cx, target));
    let mut defence = values::best(values::difficulty(USUAL_DEFENCE), offered);
    defence.add(
        "bonus",
        turn.defence_bonus + if first { plan.manner.defence_bonus } else { 0 },
    );
    let skill = to_hit(cx, plan, attacker, Some(target), first);
    let mut check = Check {
        opponent: Some(target),
        ..Check::new(HIT, attacker, &skill, &defence)
    };
    // Any defence but the usual one comes from the target's sheet.
    if defence.iter().ne([("", USUAL_DEFENCE)]) {
        check = check.against(target);
    }
    let one_of_several = (plan.shots.len() > 1).then_some(target);
    let rolled = check.roll(cx)?;
    let hit = rolled.succeeded();
    // Of several shots, any hit makes the attack a success.
    rolled.tell(cx, hit || first, |table| {
        text::attack::hit_or_miss(table, hit, one_of_several)
    });
    Ok(hit)
}

fn strike(
    cx: &mut Decision,
    plan: &AttackPlan,
    attacker: CharacterId,
    shot: &Shot,
) -> Decided<HarmHeld> {
    let mut location = plan.manner.aim();
    if location == Location::Unspecified && cx.settings.is_on(&settings::HIT_LOCATIONS) {
        let throw = cx.roll(attacker, "location", 2, 6)?;
        let (found, name) = location_rolled(throw.total());
        cx.remark(|_| {
            Telling::detail(
                [shot.target],
                "location",
                format!("{} = {}, {name}", throw.shown(), throw.total()),
            )
        });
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
    measured: &Measured,
    source: Option<CharacterId>,
    at_once: bool,
) -> Decided {
    let plan = &measured.typed;
    let caught = (measured.centre)
        .map(|centre| blast::catch(cx, plan, source, centre))
        .transpose()?;
    if let Some((source, caught)) = source.zip(caught.as_ref()) {
        cx.appear_to(source, &Vec::from_iter(caught.iter().map(|it| it.target)));
    }
    let mut harmed = Vec::new();
    for shot in caught.as_ref().unwrap_or(&plan.shots) {
        let (victim, feet) = (shot.target, shot.from_centre);
        if cx.cast.get(victim).is_none() {
            continue;
        }
        let mut effect = shot.effect.clone();
        let Some(dice) = plan.weapon.falloff_dice(effect.total(), feet) else {
            cx.remark(|table| {
                Telling::detail(
                    [victim],
                    table.name(victim),
                    format!("at {feet} ft, out of its reach"),
                )
            });
            continue;
        };
        let falloff = (dice > 0)
            .then(|| cx.roll(victim, "falloff", dice, 6))
            .transpose()?;
        effect.add(
            "falloff",
            falloff.as_ref().map_or(0, |throw| -throw.total()),
        );
        cx.remark(|table| text::attack::caught_in_blast(table, victim, feet, falloff.as_ref()));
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
    plan: &AttackPlan,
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
            cx.remark(|_| {
                Telling::detail(
                    [shot.target],
                    "damage",
                    format!("the referee rules {result}"),
                )
            });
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
            cx.record(held, |table| {
                let (harms, name) = (harm::letters(harms), table.name(victim));
                Telling::bookkeeping(
                    [victim],
                    format!("{harms} lands on {name} as the round ends"),
                )
            });
        }
    }
    Ok(())
}
