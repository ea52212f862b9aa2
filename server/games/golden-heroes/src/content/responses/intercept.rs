//! Parries that only a flying object allows: catching it, shattering it or holing it (GH-RESP-08).

use std::fmt;

use longbox_rules::verbs::Arg;
use longbox_rules::{Decided, Telling};

use crate::content::responses::parry::{self, PARRY};
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::forms::{self, FIST};
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::sizes::Size;
use crate::model::{Checking, Decision, Table};
use crate::proto::{
    AttackForm, Handling, Hits, Layer, Object, Quality, ResponseResult, ResponseSettled,
};
use crate::rules::attack::damage::Onto;
use crate::rules::harm::{self, Reduction};
use crate::rules::holds::throw;
use crate::rules::surroundings::{handling, hazards, objects, smash};
use crate::rules::time::slots;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};
use crate::stats::{loads, missiles};

const HTK_DICE: Arg<u32> = Arg::positional(
    "htk-dice",
    "HTK-DICE",
    "Dice of HTK, for an attack such as energy",
)
.number("The dice of HTK")
.optional();

pub const CATCH: Response = Response {
    name: "catch",
    summary: "Catch what is hurled: a parry with a fist, and the Strength to throw it",
    does: "tries to catch it",
    deed: Deed::Handle,
    // It ends with the thing in hand.
    is_always_attempted: true,
    applies: |table, attack| is_hurled(table, attack) || attack.form.thrown_being.is_some(),
    check: check_catch,
    describe: |table, attack| parry::describe(table, attack, &[FIST.to_owned()]),
    time: PARRY.time,
    attempt: catch,
    // Hero Points have turned a fumble into a parry.
    soften: |cx, attack, harm| {
        if attack.result != ResponseResult::Parried {
            return Ok(());
        }
        spare(cx, harm, "catch", format_args!("just in time"));
        keep(cx, attack)
    },
    ..TAKE
};

pub const SHATTER: Response = Response {
    name: "shatter",
    summary: "Parry a hurled object with the whole Damage Modifier on HTK, to break it",
    does: "tries to shatter it",
    parameters: &[parry::WITH.parameter, HTK_DICE.parameter],
    claims: PARRY.claims,
    applies: is_hurled,
    check: |table, attack, arguments| {
        missile(attack)?;
        (PARRY.check)(table, attack, arguments)
    },
    describe: |table, attack| {
        let htk = missile(attack).map_or(0, |object| object.htk);
        format!(
            "{}, then over {htk} HTK",
            parry::describe(table, attack, &[])
        )
    },
    soften: |cx, attack, harm| parry::strike_back(cx, attack, harm, Onto::Htk).map(drop),
    ..PARRY
};

pub const PUNCH_HOLE: Response = Response {
    name: "punch-hole",
    summary: "Parry a large hurled object by making a hole in it big enough to stand in",
    does: "tries to punch a hole in it",
    check: |table, attack, arguments| {
        let object = missile(attack)?;
        if !missiles::is_large(object) {
            let message = format!("That needs something larger than the {}.", object.name);
            return Err(forbidden("GH-RESP-08", message, SEE_OPTIONS));
        }
        (PARRY.check)(table, attack, arguments)
    },
    describe: |table, attack| {
        let roll = parry::describe(table, attack, &[]);
        format!("{roll}, then {} HTK", Size::PERSON.htk())
    },
    soften: punch_hole,
    ..SHATTER
};

fn is_hurled(_: &Table, attack: &AttackInFlight) -> bool {
    attack.form.object.is_some()
}

fn missile(attack: &AttackInFlight) -> Decided<&Object> {
    attack.form.object.as_ref().ok_or_else(|| {
        let message = format!("`{}` is not a hurled object.", attack.form.name);
        forbidden("GH-RESP-08", message, SEE_OPTIONS)
    })
}

fn check_catch(table: &Table, attack: &AttackInFlight, _: &[String]) -> Decided {
    let catcher = Stats::of(table, attack.target);
    match attack.form.thrown_being {
        Some(being) if throw::can_catch(catcher, being) => {}
        Some(_) => {
            let message = format!(
                "{} is not strong enough to catch them.",
                table.name(catcher.who)
            );
            return Err(forbidden("GH-RESP-09", message, SEE_OPTIONS));
        }
        None => {
            let object = missile(attack)?;
            loads::too_heavy_to_throw(catcher, object).map_or(Ok(()), Err)?;
            objects::check_room(table, object)?;
        }
    }
    (PARRY.check)(table, attack, &[FIST.to_owned()])
}

fn catch(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    if forms::has_quality(&attack.form, Quality::SeenComing) {
        hazards::escape(cx, attack);
    } else {
        (PARRY.attempt)(cx, attack, &[FIST.to_owned()])?;
    }
    let now = cx.game.attacks.get(attack.id);
    if now.is_none_or(|now| now.result == ResponseResult::Failed) {
        return Ok(());
    }
    let settled = ResponseSettled {
        attack: attack.id,
        result: ResponseResult::Avoided.into(),
    };
    cx.record(settled, |_| {
        Telling::bookkeeping([attack.target], "the catch is made")
    });
    keep(cx, attack)
}

/// Leaves a caught object in the catcher's hands. A being is set down as the attack ends.
fn keep(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let (who, Some(mut object)) = (attack.target, attack.form.object.clone()) else {
        return Ok(());
    };
    if cx.game.surroundings.object(object.id).is_none() {
        object.id = 0;
    }
    cx.remark(|table| {
        Telling::detail(
            [who],
            table.name(who),
            format!("catches the {}", object.name),
        )
    });
    handling::take_hold(cx, who, object, Handling::Carrying).map(drop)
}

/// Breaks up a hurled object if a parry with `form` did more HTK than it has. Says whether it did.
pub fn shatters(
    cx: &mut Checking,
    attack: &AttackInFlight,
    harm: &HarmInFlight,
    form: &AttackForm,
    htk: i32,
) -> bool {
    let object = attack.form.object.as_ref();
    let Some(object) = object.filter(|object| smash::harm_to(object, form, htk) > object.htk)
    else {
        return false;
    };
    spare(
        cx,
        harm,
        "shattered",
        format_args!("shatters the {}", object.name),
    );
    objects::damage(cx, object.id, object.htk);
    true
}

fn punch_hole(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    let own = parry::strike_back(cx, attack, harm, Onto::Htk)?;
    let (Some(own), Some(form)) = (own, &attack.parried_with) else {
        return Ok(());
    };
    let htk = smash::harm_to(missile(attack)?, form, own.htk);
    let hole = Size::all().rfind(|size| size.htk() <= htk);
    if let (Some(hole), Some(harm)) = (hole, cx.game.harms.get(harm.id)) {
        if hole < Size::PERSON {
            cx.remark(|_| {
                let text = format!("{hole}, which is too small to stand in");
                Telling::detail([harm.victim], "hole", text)
            });
        } else {
            spare(
                cx,
                &harm,
                "hole",
                format_args!("{hole}, which lands around them"),
            );
            slots::lose(cx, harm.victim, Frames::ONE, "to climb out");
        }
    }
    Ok(())
}

/// Nothing reaches the target, so nothing pushes them back.
fn spare(cx: &mut Checking, harm: &HarmInFlight, cause: &'static str, seen: fmt::Arguments) {
    cx.remark(|_| Telling::detail([harm.victim], cause, seen.to_string()));
    let reduction = Reduction {
        layer: Layer::Response,
        cause,
        working: "it does no damage",
        after: Hits::default(),
        eases_push_back: true,
    };
    harm::reduce(cx, harm, reduction);
}
