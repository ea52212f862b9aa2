//! The `drive` command (GH-ENV-06).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Telling};

use crate::commands::time::acts;
use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{Drive, Handling, SpeedChanged};
use crate::rules::surroundings::vehicles::{self, MAX_SPEED};
use crate::rules::surroundings::{handling, objects};
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::surroundings;

#[rustfmt::skip]
pub const DRIVE: Verb = Verb {
    name: "drive",
    takes: "NAME [VEHICLE...]",
    flags: &[
        Flag::value("speed", "METRES", "Go no faster than this in a Round, as in traffic: 40"),
        Flag::value("frames", "N", "How long they drive; 1 if left out"),
    ],
    summary: "Drive a vehicle, which gains speed once in each Round",
    example: "drive Thug1 sports-car --speed 40",
    reads: Reads::Command(|words| {
        let order = Drive {
            character: words.argument(0),
            vehicle: words.rest(1),
            speed: words.number("speed")?,
            frames: acts::checked_frames(words.number("frames")?.unwrap_or(1))?,
        };
        Ok(order.into())
    }),
};

pub fn decide_drive(cx: &mut Decision, order: &Drive) -> Decided {
    let who = cx.character(&order.character)?;
    let frames = acts::checked_frames(order.frames.max(1))?;
    let wanted = vehicles::checked_speed(order.speed.unwrap_or(MAX_SPEED))?;
    let object = match (order.vehicle.as_str(), cx.game.surroundings.handled_by(who)) {
        ("", Some((object, _))) => object.clone(),
        ("", None) => {
            let message = format!("{} is not driving.", cx.name(who));
            return Err(forbidden("GH-ENV-06", message, "Name the vehicle."));
        }
        (word, _) => surroundings::find_for(cx, who, word)?,
    };
    let Some(vehicle) = object.vehicle else {
        let message = format!("The {} has no speed.", object.name);
        let hint = "The referee gives it one with `object add NAME --vehicle 20/160`.";
        return Err(forbidden("GH-ENV-06", message, hint));
    };
    objects::check_room(cx, &object)?;

    let when = turn::exert(cx, who, Frames::whole(frames))?;
    handling::headline(cx, who, &format!("drives the {}", object.name), &when);
    let object = handling::take_hold(cx, who, object, Handling::Driving)?;
    let opening = cx.game.surroundings.opening_speeds.get(&object.id);
    let within_reach = opening.unwrap_or(&vehicle.speed) + vehicle.acceleration;
    let changed = SpeedChanged {
        object: object.id,
        before: vehicle.speed,
        after: wanted.min(within_reach).min(vehicle.top_speed),
    };
    let each = surroundings::share(Stats::of(cx, who), changed.after);
    let text = format!("{} m a Round, which is {each} m a Frame", changed.after);
    cx.record(changed, Telling::detail([who], "speed", text));
    Ok(())
}
