//! Putting an object in the way of an attack (GH-RESP-10, GH-R12).

use longbox_rules::verbs::Arg;
use longbox_rules::{Decided, Piece, Telling};

use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::{Decision, Table};
use crate::proto::{Handling, Layer, Object, ResponseResult, ResponseSettled};
use crate::rules::claims;
use crate::rules::harm::{self, Reduction};
use crate::rules::reach;
use crate::rules::surroundings::{handling, objects};
use crate::stats::candidates;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::Response;
use crate::stats::surroundings;

const OBJECT: Arg = Arg::positional("object", "OBJECT", "What to put in the way")
    .object(candidates::objects)
    .optional();

pub const AUTOPARRY: Response = Response {
    name: "autoparry",
    summary: "Put an object in the way of a blow: the one named or held, or the stoutest about",
    does: "puts something in the way",
    deed: Deed::Handle,
    returns_the_attack: false,
    parameters: &[OBJECT.parameter],
    evades: false,
    works_while_held: false,
    is_always_attempted: false,
    applies: |table, _| table.game.surroundings.objects().next().is_some(),
    check: |table, attack, arguments| choose(table, attack, arguments).map(drop),
    claims: |table, attack, arguments, made| {
        if let Ok(object) = choose(table, attack, arguments) {
            claims::object(&object, made);
        }
    },
    describe: |table, attack| {
        let soaking =
            |object: Object| format!("The {} would soak up {}", object.name, soaks(&object));
        choose(table, attack, &[]).map(soaking).unwrap_or_default()
    },
    time: |_| Frames::ONE,
    preparation: |table, attack, arguments| {
        let scene = &table.game.surroundings;
        match choose(table, attack, arguments) {
            Ok(object) if scene.handling(attack.target, &object) == Handling::Carrying => {
                Frames::NONE
            }
            _ => Frames::ONE,
        }
    },
    attempt,
    soften,
};

fn choose(table: &Table, attack: &AttackInFlight, arguments: &[String]) -> Decided<Object> {
    let (target, scene) = (Stats::of(table, attack.target), &table.game.surroundings);
    let cannot_lift = |object: &Object| {
        handling::too_heavy_to_lift(target, object)
            .or_else(|| reach::objection(table, target.who, Piece::Object(object.id), "GH-RESP-10"))
    };
    let missile = attack.form.object.as_ref().map(|object| object.id);
    if let Some(word) = arguments.first() {
        let object = surroundings::find_for(table, target.who, word)?;
        if object.id != 0 && missile == Some(object.id) {
            let message = format!("What is coming at them is the {}.", object.name);
            return Err(forbidden("GH-RESP-10", message, "Name another thing."));
        }
        objects::check_room(table, &object)?;
        return cannot_lift(&object).map_or(Ok(object), Err);
    }
    let held = |object: &Object| scene.handling(target.who, object) == Handling::Carrying;
    let at_hand = scene.objects().filter(|object| {
        held(object)
            || (scene.is_free(object)
                && missile != Some(object.id)
                && cannot_lift(object).is_none())
    });
    let best = at_hand.max_by_key(|object| (held(object), soaks(object)));
    best.cloned().ok_or_else(|| {
        let name = table.name(target.who);
        let message = format!("The scene has nothing that {name} can lift.");
        forbidden("GH-RESP-10", message, "Name a thing, such as `table`.")
    })
}

fn soaks(object: &Object) -> i32 {
    object.htk * objects::divider(object, 0)
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, arguments: &[String]) -> Decided {
    let object = choose(cx, attack, arguments)?;
    let object = handling::take_hold(cx, attack.target, object, Handling::Carrying)?;
    let settled = ResponseSettled {
        attack: attack.id,
        result: ResponseResult::Parried.into(),
    };
    cx.record(settled, |_| {
        let text = format!("the blow meets the {} first", object.name);
        Telling::bookkeeping([attack.target], text)
    });
    Ok(())
}

/// The object wears away by what it soaks up. The push-back is as it was (GH-R11).
fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    let Some((object, _)) = cx.game.surroundings.handled_by(attack.target) else {
        return Ok(());
    };
    let soaked = soaks(object).min(harm.damage.htc + harm.damage.htk);
    let (id, wear) = (object.id, soaked / objects::divider(object, 0));
    let reduction = Reduction {
        layer: Layer::Response,
        cause: "autoparry",
        working: format!("loses {soaked} to the {}", object.name),
        after: harm::less_htk_first(harm.damage, soaked),
        eases_push_back: false,
    };
    harm::reduce(cx, harm, reduction);
    objects::damage(cx, id, wear);
    Ok(())
}
