//! Parries that only a flying object allows: catching it, shattering it or holing it (GH-RESP-08).

use longbox_rules::{Decided, Telling};

use crate::content::responses::parry::{self, PARRY};
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::forms::{self, FIST};
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::sizes::Size;
use crate::model::{Decision, Table};
use crate::proto::{
    AttackForm, Handling, Hits, Layer, Object, Quality, ResponseResult, ResponseSettled,
};
use crate::rules::harm::{self, Reduction};
use crate::rules::surroundings::{handling, hazards, objects, smash};
use crate::rules::time::slots;
use crate::stats::derive::Stats;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};
use crate::stats::{loads, missiles};

pub const CATCH: Response = Response {
    name: "catch",
    summary: "Catch a hurled object: a parry with a fist, and the Strength to throw it",
    does: "tries to catch it",
    // It ends with the thing in hand.
    is_always_attempted: true,
    consider: consider_catch,
    time: PARRY.time,
    attempt: catch,
    ..TAKE
};

pub const SHATTER: Response = Response {
    name: "shatter",
    summary: "Parry a hurled object with the whole Damage Modifier on HTK, to break it",
    does: "tries to shatter it",
    parameters: &["WITH", "HTK-DICE"],
    consider: |table, attack, arguments| {
        let htk = missile(attack)?.htk;
        let roll = (PARRY.consider)(table, attack, arguments)?;
        Ok(format!("{roll}, then over {htk} HTK"))
    },
    soften: |cx, attack, harm| parry::strike_back(cx, attack, harm, true).map(drop),
    ..PARRY
};

pub const PUNCH_HOLE: Response = Response {
    name: "punch-hole",
    summary: "Parry a large hurled object by making a hole in it big enough to stand in",
    does: "tries to punch a hole in it",
    consider: |table, attack, arguments| {
        let object = missile(attack)?;
        if !missiles::is_large(object) {
            let message = format!("The {} is too small for that.", object.name);
            return Err(forbidden("GH-RESP-08", message, SEE_OPTIONS));
        }
        let roll = (PARRY.consider)(table, attack, arguments)?;
        Ok(format!("{roll}, then {} HTK", Size::PERSON.htk()))
    },
    soften: punch_hole,
    ..SHATTER
};

fn missile(attack: &AttackInFlight) -> Decided<&Object> {
    attack.form.object.as_ref().ok_or_else(|| {
        let message = format!("`{}` is not a hurled object.", attack.form.name);
        forbidden("GH-RESP-08", message, SEE_OPTIONS)
    })
}

fn consider_catch(table: &Table, attack: &AttackInFlight, _: &[String]) -> Decided<String> {
    let object = missile(attack)?;
    loads::too_heavy_to_throw(Stats::of(table, attack.target), object).map_or(Ok(()), Err)?;
    objects::check_room(table, object)?;
    (PARRY.consider)(table, attack, &[FIST.to_owned()])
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
    let mut object = missile(attack)?.clone();
    if cx.game.surroundings.object(object.id).is_none() {
        object.id = 0;
    }
    let settled = ResponseSettled {
        attack: attack.id,
        result: ResponseResult::Avoided.into(),
    };
    let (who, text) = (attack.target, format!("catches the {}", object.name));
    cx.record(settled, Telling::detail([who], cx.name(who), text));
    handling::take_hold(cx, who, object, Handling::Carrying).map(drop)
}

/// Breaks up a hurled object if a parry with `form` did more HTK than it has. Says whether it did.
pub fn shatters(
    cx: &mut Decision,
    attack: &AttackInFlight,
    harm: &HarmInFlight,
    form: &AttackForm,
    htk: i32,
) -> bool {
    let object = attack.form.object.as_ref();
    let Some(object) = object.filter(|object| smash::harm_to(object, form, htk).0 > object.htk)
    else {
        return false;
    };
    let text = format!("the {} shatters", object.name);
    spare(cx, harm, "shattered", text);
    objects::damage(cx, object.id, object.htk);
    true
}

fn punch_hole(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    let own = parry::strike_back(cx, attack, harm, true)?;
    let (Some(own), Some(form)) = (own, &attack.parried_with) else {
        return Ok(());
    };
    let (htk, _) = smash::harm_to(missile(attack)?, form, own.htk);
    let hole = Size::all().rfind(|size| size.htk() <= htk);
    if let (Some(hole), Some(harm)) = (hole, cx.game.harms.get(harm.id)) {
        if hole < Size::PERSON {
            let text = format!("{hole}, which is too small to stand in");
            cx.remark(Telling::detail([harm.victim], "hole", text));
        } else {
            spare(
                cx,
                &harm,
                "hole",
                format!("{hole}, which lands around them"),
            );
            slots::lose(cx, harm.victim, Frames::ONE, "to climb out");
        }
    }
    Ok(())
}

/// Nothing reaches the target, so nothing pushes them back.
fn spare(cx: &mut Decision, harm: &HarmInFlight, cause: &'static str, seen: String) {
    cx.remark(Telling::detail([harm.victim], cause, seen));
    let reduction = Reduction {
        layer: Layer::Response,
        cause,
        working: "it does no damage".to_owned(),
        after: Hits::default(),
        eases_push_back: true,
    };
    harm::reduce(cx, harm, reduction);
}
