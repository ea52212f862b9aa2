//! The `smash` command (GH-STRIKE-13, GH-ENV-05).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Secrecy, Telling};

use crate::forbidden;
use crate::model::sizes::Size;
use crate::model::sum::Sum;
use crate::model::{Decision, Table, forms};
use crate::proto::{Attack, AttackForm, Object, ObjectStruck, Situation, Smash, Stat};
use crate::rules::attack::{damage, strike};
use crate::rules::pools;
use crate::rules::surroundings::{handling, objects, smash};
use crate::rules::time::turn;
use crate::stats::hooks::attack::Plan;
use crate::stats::surroundings;

#[rustfmt::skip]
pub const SMASH: Verb = Verb {
    name: "smash",
    takes: "NAME OBJECT...",
    flags: &[
        Flag::value("with", "ATTACK", "An attack on the sheet, or any weapon or weapon type"),
        Flag::value("part", "SIZE", "Tear off a part of this Size or weight, in one blow"),
        Flag::value("htc-dice", "N", "Dice of HTC, for an attack such as energy"),
        Flag::value("htk-dice", "N", "Dice of HTK, for an attack such as energy"),
        Flag::value("modifier", "N", "Anything to add to the strike roll"),
    ],
    summary: "Attack an object, a door or a wall. Dice: a new door's or wall's HTK, strike, HTK",
    example: "smash Ironclad door",
    reads: Reads::Command(|words| {
        let order = Smash {
            character: words.argument(0),
            object: words.rest(1),
            form: words.text("with"),
            htc_dice: words.number("htc-dice")?,
            htk_dice: words.number("htk-dice")?,
            modifier: words.number("modifier")?.unwrap_or(0),
            part: words.text("part"),
        };
        Ok(order.into())
    }),
};

/// The blow, as an attack on nobody.
fn order(smash: &Smash) -> Attack {
    Attack {
        form: smash.form.clone(),
        htc_dice: smash.htc_dice,
        htk_dice: smash.htk_dice,
        situation: Some(Situation {
            modifier: smash.modifier,
            ..Situation::default()
        }),
        ..Attack::default()
    }
}

pub fn decide(cx: &mut Decision, smash: &Smash) -> Decided {
    let who = cx.character(&smash.character)?;
    let object = surroundings::find(cx, &smash.object)?;
    objects::check_room(cx, &object)?;
    let part = part(cx, &object, &smash.part)?;
    let order = order(smash);
    let mut plan = Plan::against_a_thing(cx, who, &order)?;

    let when = turn::act(cx, who, forms::time(&plan.form))?;
    for objection in std::mem::take(&mut plan.objections) {
        cx.unless_forced(objection)?;
    }
    let does = format!("attacks the {} with {}", object.name, plan.form.name);
    handling::headline(cx, who, &does, &when);
    if let Some(cost) = &plan.form.cost {
        pools::spend(cx, who, cost);
    }
    if let Some(thrown) = &plan.form.object {
        handling::throw(cx, who, thrown);
    }

    let object = objects::place(cx, object)?;
    if !roll_strike(cx, &plan, &object)? {
        return Ok(());
    }
    let htk = roll_damage(cx, &plan, &object)?;
    match part {
        None => objects::damage(cx, object.id, htk),
        Some(part) => {
            let torn = htk >= part.htk;
            let verdict = if torn { "torn off" } else { "it holds" };
            let text = format!("{htk} HTK, needs {}: {verdict}", part.htk);
            cx.remark(Telling::detail([], "part", text));
            if torn {
                objects::place(cx, part)?;
            }
        }
    }
    Ok(())
}

/// The piece that would be torn off, if one is wanted.
fn part(table: &Table, whole: &Object, word: &str) -> Decided<Option<Object>> {
    if word.is_empty() {
        return Ok(None);
    }
    let size = Size::read(word)?;
    if surroundings::size(whole).is_some_and(|whole| size >= whole) {
        let message = format!("The {} has no part of {size}.", whole.name);
        let hint = "Give a smaller Size, or leave out --part.";
        return Err(forbidden("GH-STRIKE-13", message, hint));
    }
    let piece = surroundings::loose("piece".to_owned(), size);
    objects::check_room(table, &piece)?;
    Ok(Some(piece))
}

fn modifiers(plan: &Plan, stat: Stat) -> Sum {
    let mut sum = Sum::default();
    sum.include(stat, plan.modifiers.iter().chain(&plan.form.modifiers));
    sum
}

fn roll_strike(cx: &mut Decision, plan: &Plan, object: &Object) -> Decided<bool> {
    let who = plan.attacker;
    let face = cx.roll(who, "strike", 1, 20)?.total().unsigned_abs();
    let sum = Sum::of("WC", plan.form.weapon_class)
        .plus(&strike::defence_class(object.defence_class))
        .plus(&modifiers(plan, Stat::Strike));
    let roll = sum.check(face);
    // GH-R05
    let hit = face == 20 || (face != 1 && roll.total >= strike::NEEDED);
    let (verdict, outcome) = if hit {
        ("hit", "success")
    } else {
        ("miss", "failure")
    };
    let ending = format!("needs {}: {verdict}", strike::NEEDED);
    let telling = Telling::detail(
        [who],
        "strike",
        format!("{face}{sum} = {}, {ending}", roll.total),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(Secrecy::Open, format!("{face} + ?, {ending}"))
    .outcome(outcome);
    let struck = ObjectStruck {
        object: object.id,
        character: who.0,
        roll: Some(roll),
        hit,
    };
    cx.record(struck, telling);
    Ok(hit)
}

/// An object has no HTC, so those dice stay unrolled and the whole Damage Modifier goes on HTK.
fn roll_damage(cx: &mut Decision, plan: &Plan, object: &Object) -> Decided<i32> {
    let form = AttackForm {
        htc: None,
        ..plan.form.clone()
    };
    let bonus = [&Sum::default(), &modifiers(plan, Stat::Damage)];
    let (rolled, telling) = damage::roll(cx, plan.attacker, "damage", &form, bonus)?;
    cx.remark(telling);
    let (left, working) = smash::harm_to(object, &form, rolled.htk);
    if left != rolled.htk {
        let telling = Telling::detail([plan.attacker], "defence", working);
        cx.remark(telling.seen_by(Secrecy::Sheet(plan.attacker)));
    }
    Ok(left)
}
