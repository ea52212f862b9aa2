//! The `drive` command (GH-ENV-06).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Piece, Telling};

use super::handling::CHARACTER;
use crate::commands::time::acts;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Drive, Handling, Object, SpeedChanged};
use crate::rules::surroundings::vehicles::MAX_SPEED;
use crate::rules::surroundings::{handling, objects};
use crate::rules::time::turn;
use crate::rules::{claims, reach};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::stats::{candidates, surroundings};
use crate::{forbidden, text};

pub const VEHICLE: Arg = Arg::positional(
    "vehicle",
    "VEHICLE",
    "What they drive, unless they are driving it already",
)
.object(candidates::vehicles)
.phrase()
.optional();
pub const SPEED: Arg<i32> = speed(Arg::flag(
    "speed",
    "METRES",
    "Go no faster than this in a Round, as in traffic: 40",
));
const FRAMES: Arg<u32> = acts::frames(Arg::flag(
    "frames",
    "N",
    "How long they drive; 1 if left out",
));

pub const fn speed(arg: Arg) -> Arg<i32> {
    arg.between("The speed", 0, MAX_SPEED as i64).distance()
}

pub const DRIVE: Verb = Verb {
    name: "drive",
    arguments: &[CHARACTER.parameter, VEHICLE.parameter],
    flags: &[SPEED.parameter, FRAMES.parameter],
    summary: "Drive a vehicle, which gains speed once in each Round",
    example: "drive Thug1 sports-car --speed 40",
    reads: Reads::Command(|words| {
        let order = Drive {
            character: words.text(&CHARACTER),
            vehicle: words.text(&VEHICLE),
            speed: words.get(&SPEED)?,
            // In the message, 0 means that it was left out.
            frames: FRAMES.checked(words.value(&FRAMES)?)?,
        };
        Ok(order.into())
    }),
};

/// A drive whose time is spent.
pub struct Driving {
    who: CharacterId,
    object: Object,
    /// The speed that the driver will not go over.
    wanted: i32,
    when: When,
}

impl GameCommand<GoldenHeroes> for Drive {
    type Plan<'a> = Driving;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let frames = FRAMES.checked(self.frames.max(1))?;
        let wanted = SPEED.checked(self.speed.unwrap_or(MAX_SPEED))?;
        let object = match (self.vehicle.as_str(), cx.game.surroundings.handled_by(who)) {
            ("", Some((object, _))) => object.clone(),
            ("", None) => {
                let message = format!("{} is not driving.", cx.name(who));
                return Err(forbidden("GH-ENV-06", message, "Name the vehicle."));
            }
            (word, _) => {
                objects::check_in_sight(cx, word)?;
                surroundings::find_for(cx, who, word)?
            }
        };
        if object.vehicle.is_none() {
            let message = format!("No speed is given for the {}.", object.name);
            let hint = "The referee gives it one with `object add NAME --vehicle 20/160`.";
            return Err(forbidden("GH-ENV-06", message, hint));
        }
        objects::check_room(cx, &object)?;
        cx.claim(who, |_, made| claims::object(&object, made));
        let when = turn::act(cx, who, Deed::Handle, Frames::whole(frames))?;
        if let Some(unreached) = reach::objection(cx, who, Piece::Object(object.id), "GH-ENV-06") {
            cx.unless_forced(unreached)?;
        }
        Ok(Driving {
            who,
            object,
            wanted,
            when,
        })
    }

    fn apply(&self, driving: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let Driving {
            who,
            object,
            wanted,
            when,
        } = driving;
        cx.remark(|table| {
            text::objects::deed(table, who, &format!("drives the {}", object.name), when)
        });
        let object = handling::take_hold(cx, who, object, Handling::Driving)?;
        let vehicle = object.vehicle.unwrap_or_default();
        let opening = cx.game.surroundings.opening_speeds.get(&object.id);
        let within_reach = opening.unwrap_or(&vehicle.speed) + vehicle.acceleration;
        let after = wanted.min(within_reach).min(vehicle.top_speed);
        let changed = SpeedChanged {
            object: object.id,
            before: vehicle.speed,
            after,
        };
        cx.record(changed, |table| {
            let each = surroundings::share(Stats::of(table, who), after);
            let text = format!("{after} m a Round, which is {each} m a Frame");
            Telling::detail([who], "speed", text)
        });
        Ok(())
    }
}
