//! Powers that are used on someone who does not resist, to heal them or to last (FA-R35, FA-R36).

use longbox_rules::{CharacterId, Reach, Refusal, forbidden};

use super::attack::is_offensive;
use super::bearing::Bearing;
use super::reach;
use crate::Table;
use crate::proto::{Colour, Manner, Power};

/// Whether `use` leaves a power's effect. One that is offensive must hit to do so.
pub fn lingers(power: &Power) -> bool {
    power.lasting && !is_offensive(power)
}

/// Whether there is anything for `use` to do with a power.
pub fn is_usable(power: &Power) -> bool {
    power.healing || lingers(power)
}

/// Why one character cannot use such a power on another. It rests on nobody's sheet.
pub fn objection(table: &Table, user: CharacterId, target: CharacterId) -> Option<Refusal> {
    if table.game.character(target).dead {
        let message = format!("{} is dead.", table.name(target));
        return Some(forbidden(
            "FA-R35",
            message,
            "Only the referee can say otherwise.",
        ));
    }
    let bearing = Bearing::of(table, user, target).filter(|_| user != target)?;
    bearing.obstacle(table, TOUCH, &Manner::default())
}

const TOUCH: Reach = reach::HOLD;

/// The Health that a roll gives back, for a power of this number.
pub fn health_restored(number: i32, colour: Colour) -> i32 {
    match colour {
        Colour::Green => number / 2,
        Colour::Yellow | Colour::Red => number,
        _ => 0,
    }
}

/// The Rounds that an effect lasts after a roll, counting this one; `None` if the roll fails.
pub fn rounds_lasted(colour: Colour) -> Option<u64> {
    match colour {
        Colour::Green => Some(3),
        Colour::Yellow => Some(6),
        Colour::Red => Some(10),
        _ => None,
    }
}
