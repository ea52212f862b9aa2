//! Driving (GH-ENV-06).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Refusal, Telling, names};

use super::{handling, objects};
use crate::figures::Figures;
use crate::proto::{Drive, Handling, Object, SpeedChanged, Stat, Vehicle};
use crate::time::{Frames, acts, turn};
use crate::{Decision, forbidden};

const MAX_SPEED: i32 = 100_000;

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

/// The one vehicle that the book gives figures for.
pub fn of_the_book(name: &str) -> Option<Vehicle> {
    (name == "sports-car").then_some(Vehicle {
        acceleration: 20,
        top_speed: 160,
        speed: 0,
    })
}

/// Reads `--vehicle 20/160` and `--speed 40`.
pub fn read(words: &Words) -> Decided<Option<Vehicle>> {
    if !words.has("vehicle") && !words.has("speed") {
        return Ok(None);
    }
    let text = words.text("vehicle");
    let (acceleration, top) = text.split_once('/').ok_or_else(|| {
        words.misused("A vehicle has an acceleration and a top speed, as in `--vehicle 20/160`.")
    })?;
    Ok(Some(Vehicle {
        acceleration: names::number("The acceleration", acceleration)?,
        top_speed: names::number("The top speed", top)?,
        speed: words.number("speed")?.unwrap_or(0),
    }))
}

pub fn checked(object: &Object, vehicle: Vehicle) -> Decided<Vehicle> {
    if objects::size(object).is_none() {
        let hint = "Give a Size, a weight or a thing such as `van` for --like.";
        return Err(forbidden("GH-ENV-06", "A vehicle needs a Size.", hint));
    }
    Refusal::unless_within("The acceleration", vehicle.acceleration, 1, MAX_SPEED)?;
    Refusal::unless_within("The top speed", vehicle.top_speed, 1, MAX_SPEED)?;
    Refusal::unless_within("The speed", vehicle.speed, 0, vehicle.top_speed)?;
    Ok(vehicle)
}

pub fn checked_speed(speed: i32) -> Decided<i32> {
    Refusal::unless_within("The speed", speed, 0, MAX_SPEED)
}

pub fn decide_drive(cx: &mut Decision, order: &Drive) -> Decided {
    let who = cx.character(&order.character)?;
    let frames = acts::checked_frames(order.frames.max(1))?;
    let wanted = checked_speed(order.speed.unwrap_or(MAX_SPEED))?;
    let object = match (order.vehicle.as_str(), cx.game.surroundings.handled_by(who)) {
        ("", Some((object, _))) => object.clone(),
        ("", None) => {
            let message = format!("{} is not driving.", cx.name(who));
            return Err(forbidden("GH-ENV-06", message, "Name the vehicle."));
        }
        (word, _) => objects::find_for(cx, who, word)?,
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
    let each = share(Figures::of(cx, who), changed.after);
    let text = format!("{} m a Round, which is {each} m a Frame", changed.after);
    cx.record(changed, Telling::detail([who], "speed", text));
    Ok(())
}

/// How far a vehicle goes in each of its driver's Frames.
pub fn per_frame(driver: Figures, object: &Object) -> i32 {
    share(driver, object.vehicle.unwrap_or_default().speed)
}

fn share(driver: Figures, speed: i32) -> i32 {
    speed / driver.get(Stat::Frames).max(1)
}

/// `20/160, at 40 m a Round`.
pub fn describe(vehicle: Vehicle) -> String {
    let (acceleration, top) = (vehicle.acceleration, vehicle.top_speed);
    format!("{acceleration}/{top}, at {} m a Round", vehicle.speed)
}
