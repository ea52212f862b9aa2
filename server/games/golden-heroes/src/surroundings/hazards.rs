//! Attacks that nobody aims: falling objects (GH-ENV-02, GH-ENV-03) and collisions (GH-ENV-07).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use super::{falls, missiles, objects, vehicles};
use crate::attack::{AttackInFlight, respond};
use crate::figures::Figures;
use crate::harm::{self, HarmInFlight, Protection, Reduction, push_back};
use crate::proto::{
    AttackDeclared, AttackForm, Collide, DamageRolled, DropObject, Hits, Layer, Object, Quality,
    ResponseResult, ResponseSettled, Stat, StrikeRolled, ThrownClearRolled,
};
use crate::responses::{Response, intercept};
use crate::sum::Sum;
use crate::time::Frames;
use crate::{Decision, Table, arsenal, forbidden};

const MAX_TARGETS: usize = 20;
/// With this many metres still to fall, there is time for any response.
const AMPLE_HEIGHT: i32 = 20;

const SURPRISE: Flag = Flag::switch("surprise", "They cannot respond");

pub const DROP: Verb = Verb {
    name: "object drop",
    takes: "OBJECT METRES TARGET...",
    flags: &[
        Flag::value(
            "seen-at",
            "METRES",
            "How far it has still to fall when they see it",
        ),
        SURPRISE,
    ],
    summary: "Have an object fall on someone",
    example: "object drop safe 20 Stalker --seen-at 5",
    reads: Reads::Command(|words| {
        let order = DropObject {
            object: words.argument(0),
            metres: names::number("The height", &words.argument(1))?,
            targets: (words.arguments().iter().skip(2).map(ToString::to_string)).collect(),
            metres_left: words.number("seen-at")?,
            surprise: words.has("surprise"),
        };
        Ok(order.into())
    }),
};

pub const COLLIDE: Verb = Verb {
    name: "collide",
    takes: "VEHICLE TARGET...",
    flags: &[
        Flag::value("speed", "METRES", "How far it is going in a Round"),
        SURPRISE,
    ],
    summary: "Have a vehicle run into someone. Dice: response, thrown clear, footing",
    example: "collide heavy-lorry Stalker --speed 40",
    reads: Reads::Command(|words| {
        let order = Collide {
            vehicle: words.argument(0),
            targets: (words.arguments().iter().skip(1).map(ToString::to_string)).collect(),
            speed: words.number("speed")?,
            surprise: words.has("surprise"),
        };
        Ok(order.into())
    }),
};

pub fn decide_drop(cx: &mut Decision, order: &DropObject) -> Decided {
    let object = loose_object(cx, &order.object, "GH-ENV-03")?;
    let metres = falls::checked_height(order.metres)?;
    let left = order.metres_left.unwrap_or(metres);
    let left = Refusal::unless_within("The height when it is seen", left, 0, metres)?;
    let rounds = names::counted(falls::rounds(metres).max(1), "Round");
    let does = format!("falls {metres} m, within {rounds}, onto");
    let (mut form, damage) = missiles::dropped(object, metres);
    if left >= AMPLE_HEIGHT {
        form.push_qualities(Quality::SeenComing);
    }
    befall(cx, &form, &damage, &does, &order.targets, order.surprise)
}

pub fn decide_collide(cx: &mut Decision, order: &Collide) -> Decided {
    let object = loose_object(cx, &order.vehicle, "GH-ENV-07")?;
    let own = object.vehicle.map(|vehicle| vehicle.speed);
    let Some(speed) = order.speed.or(own.filter(|&speed| speed > 0)) else {
        let message = format!("The {} is standing still.", object.name);
        return Err(forbidden("GH-ENV-07", message, "Give its --speed."));
    };
    let does = format!("runs at {speed} m a Round into");
    let (form, damage) = missiles::driven(object, vehicles::checked_speed(speed)?);
    befall(cx, &form, &damage, &does, &order.targets, order.surprise)
}

fn loose_object(table: &Table, word: &str, rule: &str) -> Decided<Object> {
    let object = objects::find(table, word)?;
    if objects::size(&object).is_none() {
        let message = format!("The {} is fixed in place.", object.name);
        return Err(forbidden(rule, message, "Give a Size or a weight instead."));
    }
    Ok(object)
}

/// Puts an attack in flight against each target, with its hit and its damage already settled.
fn befall(
    cx: &mut Decision,
    form: &AttackForm,
    working: &Sum,
    does: &str,
    targets: &[String],
    surprise: bool,
) -> Decided {
    let targets = each_once(cx, targets)?;
    cx.no_prompt_open()?;
    let [htc, htk] = [form.htc, form.htk].map(|dice| dice.unwrap_or_default().adds);
    for target in targets {
        let id = cx.game.next_id();
        let declared = AttackDeclared {
            id,
            target: target.0,
            form: Some(form.clone()),
            surprise: surprise && Figures::of(cx, target).get(Stat::Alertness) <= 0,
            ..AttackDeclared::default()
        };
        let text = format!("The {} {does} {}", form.name, cx.name(target));
        cx.record(declared, Telling::headline([target], text));
        respond::check_answers_in_advance(cx, id)?;

        let struck = StrikeRolled {
            attack: id,
            hit: true,
            ..StrikeRolled::default()
        };
        cx.record(struck, Telling::bookkeeping([target], "it needs no roll"));
        let rolled = DamageRolled {
            attack: id,
            damage: Some(Hits { htc, htk }),
        };
        let text = format!(
            "{} = {}: {htc} HTC, {htk} HTK",
            working.working(),
            htc + htk
        );
        cx.record(rolled, Telling::detail([target], "damage", text));
    }
    Ok(())
}

fn each_once(cx: &Decision, named: &[String]) -> Decided<Vec<CharacterId>> {
    Refusal::unless_within("The number of targets", named.len(), 1, MAX_TARGETS)?;
    let mut targets = Vec::new();
    for name in named {
        let target = cx.character(name)?;
        if targets.contains(&target) {
            let message = format!("{} is named twice.", cx.known_as(target));
            return Err(Refusal::new(
                Reason::BadUsage,
                message,
                "Name each target once.",
            ));
        }
        targets.push(target);
    }
    Ok(targets)
}

/// Whether something was seen so early that `response` simply avoids it (GH-ENV-02). A catch sees
/// to this itself, since it ends with the thing in hand.
pub fn is_escaped_by(attack: &AttackInFlight, response: &Response) -> bool {
    arsenal::has_quality(&attack.form, Quality::SeenComing)
        && (response.time)(attack) > Frames::NONE
        && response.name != intercept::CATCH.name
}

/// Settles a response that needs no roll.
pub fn escape(cx: &mut Decision, attack: &AttackInFlight) {
    let settled = ResponseSettled {
        attack: attack.id,
        result: ResponseResult::Avoided.into(),
    };
    let telling = Telling::detail([attack.target], "in time", "it succeeds with no roll");
    cx.record(settled, telling);
}

/// Push-back from a vehicle may throw the victim out of its path: a dodge with no modifiers.
pub const THROWN_CLEAR: Protection = Protection {
    layer: Layer::Response,
    apply: roll_to_be_thrown_clear,
};

fn roll_to_be_thrown_clear(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let runs_over = harm.qualities.contains(&Quality::RunsOver);
    if !runs_over || harm.damage.htk == 0 || push_back::metres(cx, harm) == 0 {
        return Ok(());
    }
    let face = cx.roll(harm.victim, "thrown clear", 1, 6)?.total();
    let class = Sum::of("WC", -missiles::HAZARD_CLASS);
    let roll = class.check(face.unsigned_abs());
    let clear = roll.total >= 2;
    let verdict = if clear { "thrown clear" } else { "run over" };
    let text = format!("{face}{class} = {}, needs 2: {verdict}", roll.total);
    let rolled = ThrownClearRolled {
        harm: harm.id,
        roll: Some(roll),
        clear,
    };
    cx.record(rolled, Telling::detail([harm.victim], "collision", text));
    if clear {
        let reduction = Reduction {
            layer: Layer::Response,
            cause: "thrown clear",
            working: "halves the HTK".to_owned(),
            after: Hits {
                htk: harm.damage.htk / 2,
                ..harm.damage
            },
            eases_push_back: false,
        };
        harm::reduce(cx, harm, reduction);
    }
    Ok(())
}
