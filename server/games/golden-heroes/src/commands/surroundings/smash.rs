//! The `smash` command (GH-STRIKE-13, GH-ENV-05).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Piece, Telling};

use super::handling::{CHARACTER, OBJECT};
use crate::commands::combat::attack::{HTC_DICE, HTK_DICE};
use crate::model::noted_roll::NotedRoll;
use crate::model::sizes::Size;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, GoldenHeroes, Table, forms};
use crate::proto::{Attack, AttackForm, Object, ObjectStruck, Situation, Smash, Stat};
use crate::rules::attack::damage::{self, Onto};
use crate::rules::attack::situation::MAX_MODIFIER;
use crate::rules::attack::strike_roll::{Mark, Strike};
use crate::rules::attack::{declare, measuring};
use crate::rules::claims;
use crate::rules::hero_points::trials;
use crate::rules::movement::carrying;
use crate::rules::surroundings::{handling, objects, smash};
use crate::rules::time::turn;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::trial::Trial;
use crate::stats::sighting::Spot;
use crate::stats::{candidates, surroundings};
use crate::{forbidden, text};

const WITH: Arg = Arg::flag(
    "with",
    "ATTACK",
    "An attack on the sheet, or any weapon or weapon type",
)
.suggesting_from(candidates::attacks_or_objects);
const PART: Arg = Arg::flag(
    "part",
    "SIZE",
    "Tear off a part of this Size or weight, in one blow",
)
.suggesting(Size::examples);
const MODIFIER: Arg<i32> = Arg::flag("modifier", "N", "Anything to add to the strike roll")
    .between("The modifier", -MAX_MODIFIER as i64, MAX_MODIFIER as i64);

pub const SMASH: Verb = Verb {
    name: "smash",
    arguments: &[CHARACTER.parameter, OBJECT.parameter],
    flags: &[
        WITH.parameter,
        PART.parameter,
        HTC_DICE.parameter,
        HTK_DICE.parameter,
        MODIFIER.parameter,
    ],
    summary: "Attack an object, a door or a wall. Dice: a new door's or wall's HTK, strike, HTK",
    example: "smash Ironclad door",
    reads: Reads::Command(|words| {
        let order = Smash {
            character: words.text(&CHARACTER),
            object: words.text(&OBJECT),
            form: words.text(&WITH),
            htc_dice: words.get(&HTC_DICE)?,
            htk_dice: words.get(&HTK_DICE)?,
            modifier: words.value(&MODIFIER)?,
            part: words.text(&PART),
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

/// An attack on an object, which has been paid for.
pub struct Blow {
    who: CharacterId,
    form: AttackForm,
    strike: Strike,
    /// Its Damage Modifier.
    bonus: Sum,
    object: Object,
    /// The piece to tear off, if it is not aimed at the whole.
    part: Option<Object>,
}

impl GameCommand<GoldenHeroes> for Smash {
    type Plan<'a> = Blow;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        objects::check_in_sight(cx, &self.object)?;
        let object = surroundings::find(cx, &self.object)?;
        objects::check_room(cx, &object)?;
        let part = part(cx, &object, &self.part)?;
        let order = order(self);
        let mut plan = Plan::measured(cx, who, Spot::Piece(Piece::Object(object.id)), &order)?;
        claims::attack(cx, &plan);
        cx.claim(who, |_, made| claims::object(&object, made));
        let when = turn::act(cx, who, Deed::Attack(&plan.form), forms::time(&plan.form))?;
        for objection in std::mem::take(&mut plan.objections) {
            cx.unless_forced(objection)?;
        }
        let strike = Strike::planned(cx, &plan, Mark::Thing(object.defence_class));
        cx.remark(|table| {
            let does = format!("attacks the {} with {}", object.name, plan.form.name);
            text::objects::deed(table, who, &does, when)
        });
        measuring::tell(cx, &plan);
        declare::follow_through(cx, &plan);
        Ok(Blow {
            who,
            strike,
            bonus: Sum::among(Stat::Damage, plan.all_modifiers()),
            form: plan.form,
            object,
            part,
        })
    }

    fn apply(&self, mut blow: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        if let Some(thrown) = &blow.form.object {
            handling::throw(cx, blow.who, thrown);
            carrying::hurl(cx, blow.who, thrown, Piece::Object(blow.object.id));
        }

        blow.object = objects::place(cx, blow.object)?;
        let mut roll = roll_strike(cx, &blow)?;
        if roll.succeeds() {
            return land(
                cx,
                blow.who,
                &blow.object,
                (&blow.form, &blow.bonus),
                blow.part,
            );
        }
        (roll.0.form, roll.0.part) = (Some(blow.form), blow.part);
        let roll = roll.keeping([blow.object.id.cast_signed(), blow.bonus.total()]);
        trials::settle(cx, &TRIAL, roll)
    }
}

/// A miss, which keeps the object's id and the Damage Modifier.
pub const TRIAL: Trial = Trial::waiting("smash", |cx, roll| {
    let id = roll.figure(0).cast_unsigned();
    let object = cx.game.surroundings.objects().find(|found| found.id == id);
    let (Some(object), Some(form), true) = (object.cloned(), &roll.form, roll.succeeds()) else {
        return Ok(());
    };
    let mut bonus = Sum::default();
    bonus.add("modifiers", roll.figure(1));
    land(cx, roll.who(), &object, (form, &bonus), roll.part.clone())
});

fn land(
    cx: &mut Decision,
    who: CharacterId,
    object: &Object,
    (form, bonus): (&AttackForm, &Sum),
    part: Option<Object>,
) -> Decided {
    let htk = roll_damage(cx, who, object, form, bonus)?;
    let Some(part) = part else {
        objects::damage(cx, object.id, htk);
        return Ok(());
    };
    let torn = htk >= part.htk;
    cx.remark(|_| {
        let verdict = if torn { "torn off" } else { "it holds" };
        Telling::detail(
            [],
            "part",
            format!("{htk} HTK, needs {}: {verdict}", part.htk),
        )
    });
    if torn {
        objects::place(cx, part)?;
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
        let message = format!("No part of the {} is of {size}.", whole.name);
        let hint = "Give a smaller Size, or leave out --part.";
        return Err(forbidden("GH-STRIKE-13", message, hint));
    }
    let piece = surroundings::loose("piece".to_owned(), size);
    objects::check_room(table, &piece)?;
    Ok(Some(piece))
}

fn roll_strike(cx: &mut Decision, blow: &Blow) -> Decided<NotedRoll> {
    let strike = blow.strike.clone().roll(cx, "strike")?.never_critical();
    let struck = ObjectStruck {
        object: blow.object.id,
        character: blow.who.0,
        roll: Some(strike.roll.clone()),
        hit: strike.hit,
    };
    cx.record(struck, |_| strike.telling(""));
    Ok(strike.noted())
}

/// An object has no HTC, so those dice stay unrolled and the whole Damage Modifier goes on HTK.
fn roll_damage(
    cx: &mut Decision,
    who: CharacterId,
    object: &Object,
    form: &AttackForm,
    bonus: &Sum,
) -> Decided<i32> {
    let form = AttackForm {
        htc: None,
        ..form.clone()
    };
    let rolled = damage::roll(cx, who, &form, "damage", (bonus, Onto::Htk))?;
    let left = smash::harm_to(object, &form, rolled.htk);
    if left != rolled.htk {
        cx.remark(|_| {
            let divider = smash::divider(object, &form);
            text::objects::defence(who, object, rolled.htk, divider)
        });
    }
    Ok(left)
}
