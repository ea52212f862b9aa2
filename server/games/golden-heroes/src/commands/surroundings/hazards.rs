//! The `object drop` and `collide` commands (GH-ENV-02, GH-ENV-03).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Reason, Refusal, Telling, names};

use super::falls::{self, METRES};
use super::{escapes, vehicles};
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{
    AttackDeclared, AttackForm, Collide, DamageRolled, DropObject, Hits, Object, Quality,
    StrikeRolled,
};
use crate::rules::attack::respond;
use crate::rules::attack::surprise::is_forewarned;
use crate::rules::surroundings::{missiles, objects};
use crate::stats::derive::Stats;
use crate::stats::{candidates, surroundings};
use crate::{forbidden, stats};

const MAX_TARGETS: usize = 20;
/// With this many metres still to fall, there is time for any response.
const AMPLE_HEIGHT: i32 = 20;

const OBJECT: Arg =
    Arg::positional("object", "OBJECT", "What falls").object(candidates::loose_objects);
const VEHICLE: Arg =
    Arg::positional("vehicle", "VEHICLE", "What runs into them").object(candidates::loose_objects);
const TARGETS: Arg = Arg::positional("targets", "TARGET", "Who is in its way")
    .character()
    .repeated();
const SEEN_AT: Arg<i32> = falls::height(Arg::flag(
    "seen-at",
    "METRES",
    "How far it has still to fall when they see it",
));
const SPEED: Arg<i32> = vehicles::speed(Arg::flag(
    "speed",
    "METRES",
    "How far it is going in a Round",
));
const SAVED_BY: Arg = Arg::flag(
    "saved-by",
    "NAME",
    "Who dives to knock the first target clear; again for the second, and so on",
)
.character()
.repeated();
const SURPRISE: Arg<bool> = Arg::switch("surprise", "They cannot respond");

pub const DROP: Verb = Verb {
    name: "object drop",
    arguments: &[OBJECT.parameter, METRES.parameter, TARGETS.parameter],
    flags: &[SEEN_AT.parameter, SAVED_BY.parameter, SURPRISE.parameter],
    summary: "Have an object fall on someone",
    example: "object drop safe 20 Stalker --seen-at 5",
    reads: Reads::Command(|words| {
        let order = DropObject {
            object: words.text(&OBJECT),
            metres: words.required(&METRES)?,
            targets: words.texts(&TARGETS),
            metres_left: words.get(&SEEN_AT)?,
            saved_by: words.texts(&SAVED_BY),
            surprise: words.has(&SURPRISE),
        };
        Ok(order.into())
    }),
};

pub const COLLIDE: Verb = Verb {
    name: "collide",
    arguments: &[VEHICLE.parameter, TARGETS.parameter],
    flags: &[SPEED.parameter, SURPRISE.parameter],
    summary: "Have a vehicle run into someone. Dice: response, thrown clear, footing",
    example: "collide heavy-lorry Stalker --speed 40",
    reads: Reads::Command(|words| {
        let order = Collide {
            vehicle: words.text(&VEHICLE),
            targets: words.texts(&TARGETS),
            speed: words.get(&SPEED)?,
            surprise: words.has(&SURPRISE),
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for DropObject {
    type Plan<'a> = ();

    fn first_named(&self) -> Option<&str> {
        self.targets.first().map(String::as_str)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let object = loose_object(cx, &self.object, "GH-ENV-03")?;
        let metres = METRES.checked(self.metres)?;
        let left = self.metres_left.unwrap_or(metres);
        let left = Refusal::unless_within("The height when it is seen", left, 0, metres)
            .map_err(|no| SEEN_AT.blame(no))?;
        let does = || {
            let rounds = names::counted(stats::falls::rounds(metres).max(1), "Round");
            format!("falling {metres} m within {rounds}")
        };
        let (mut form, damage) = missiles::dropped(object, metres);
        let mut targets = each_once(cx, &self.targets)?;
        cx.no_prompt_open()?;
        if left >= AMPLE_HEIGHT {
            form.push_qualities(Quality::SeenComing);
            targets = escapes::those_left_under(cx, self, &form.name, targets)?;
        } else if !self.saved_by.is_empty() {
            let message =
                format!("With under {AMPLE_HEIGHT} m to fall, nobody is sure to be in time.");
            let hint = "Let them try first, with `allow NAME dives --dc N --now`.";
            return Err(forbidden("GH-ENV-02", message, hint));
        }
        befall(cx, &form, &damage, does, targets, self.surprise)
    }

    fn apply(&self, (): Self::Plan<'_>, _: &mut Decision) -> Decided {
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for Collide {
    type Plan<'a> = ();

    fn first_named(&self) -> Option<&str> {
        self.targets.first().map(String::as_str)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let object = loose_object(cx, &self.vehicle, "GH-ENV-07")?;
        let own = object.vehicle.map(|vehicle| vehicle.speed);
        let Some(speed) = self.speed.or(own.filter(|&speed| speed > 0)) else {
            let message = format!("Nothing is moving the {}.", object.name);
            return Err(forbidden("GH-ENV-07", message, "Give its --speed."));
        };
        let does = || format!("moving at {speed} m a Round");
        let (form, damage) = stats::missiles::driven(object, SPEED.checked(speed)?);
        let targets = each_once(cx, &self.targets)?;
        cx.no_prompt_open()?;
        befall(cx, &form, &damage, does, targets, self.surprise)
    }

    fn apply(&self, (): Self::Plan<'_>, _: &mut Decision) -> Decided {
        Ok(())
    }
}

fn loose_object(cx: &Checking, word: &str, rule: &str) -> Decided<Object> {
    objects::check_in_sight(cx, word)?;
    let object = surroundings::find(cx, word)?;
    if surroundings::size(&object).is_none() {
        let message = format!("The {} cannot be moved from there.", object.name);
        return Err(forbidden(rule, message, "Give a Size or a weight instead."));
    }
    Ok(object)
}

/// Puts an attack in flight against each target, with its hit and its damage already settled.
///
/// This is all part of the check: an answer given in advance can be refused only once its attack is
/// in flight.
fn befall(
    cx: &mut Checking,
    form: &AttackForm,
    working: &Sum,
    does: impl Fn() -> String,
    targets: Vec<CharacterId>,
    surprise: bool,
) -> Decided {
    let [htc, htk] = [form.htc, form.htk].map(|dice| dice.unwrap_or_default().adds);
    for target in targets {
        let id = cx.game.next_id();
        let declared = AttackDeclared {
            id,
            target: target.0,
            form: Some(form.clone()),
            surprise: surprise && !is_forewarned(Stats::of(cx, target)),
            ..AttackDeclared::default()
        };
        cx.record(declared, |table| {
            let text = format!(
                "{} is in the way of the {}, {}",
                table.name(target),
                form.name,
                does()
            );
            Telling::headline([target], text)
        });
        respond::check_answers_in_advance(cx, id)?;

        let struck = StrikeRolled {
            attack: id,
            hit: true,
            ..StrikeRolled::default()
        };
        cx.record(struck, |_| {
            Telling::bookkeeping([target], "it needs no roll")
        });
        let rolled = DamageRolled {
            attack: id,
            damage: Some(Hits { htc, htk }),
        };
        cx.record(rolled, |_| {
            let text = format!(
                "{} = {}: {htc} HTC, {htk} HTK",
                working.working(),
                htc + htk
            );
            Telling::detail([target], "damage", text)
        });
    }
    Ok(())
}

fn each_once(cx: &Checking, named: &[String]) -> Decided<Vec<CharacterId>> {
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
