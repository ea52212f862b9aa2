//! The `object drop` and `collide` commands (GH-ENV-02, GH-ENV-03).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use crate::model::sum::Sum;
use crate::model::{Decision, Table};
use crate::proto::{
    AttackDeclared, AttackForm, Collide, DamageRolled, DropObject, Hits, Object, Quality, Stat,
    StrikeRolled,
};
use crate::rules::attack::respond;
use crate::rules::surroundings::{falls, missiles, vehicles};
use crate::stats::derive::Stats;
use crate::stats::surroundings;
use crate::{forbidden, stats};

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
    let rounds = names::counted(stats::falls::rounds(metres).max(1), "Round");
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
    let (form, damage) = stats::missiles::driven(object, vehicles::checked_speed(speed)?);
    befall(cx, &form, &damage, &does, &order.targets, order.surprise)
}

fn loose_object(table: &Table, word: &str, rule: &str) -> Decided<Object> {
    let object = surroundings::find(table, word)?;
    if surroundings::size(&object).is_none() {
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
            surprise: surprise && Stats::of(cx, target).get(Stat::Alertness) <= 0,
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
