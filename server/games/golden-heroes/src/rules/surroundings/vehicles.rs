//! Checking a vehicle's figures (GH-ENV-06).

use longbox_rules::{Decided, Refusal};

use crate::forbidden;
use crate::proto::{Object, Vehicle};
use crate::stats::surroundings;

pub const MAX_SPEED: i32 = 100_000;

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
