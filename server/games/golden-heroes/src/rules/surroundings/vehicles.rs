//! Checking a vehicle's figures (GH-ENV-06).

use longbox_rules::language::Words;
use longbox_rules::{Decided, Refusal, names};

use crate::forbidden;
use crate::proto::{Object, Vehicle};
use crate::stats::surroundings;

pub const MAX_SPEED: i32 = 100_000;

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
    if surroundings::size(object).is_none() {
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
