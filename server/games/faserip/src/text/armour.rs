//! Force fields, and damage to armour.

use longbox_rules::{CharacterId, Telling, names};

use super::rolls;
use crate::Table;
use crate::model::armour_damage::{self, Pick};
use crate::proto::{ArmourDamage, MishapBegan};

/// `armour -2CS, repulsor stopped`.
pub fn damage(damage: &ArmourDamage) -> String {
    let working = damage
        .penalties
        .iter()
        .filter(|penalty| !damage.stopped.contains(&penalty.name));
    let penalties =
        working.map(|penalty| format!("{} {}", penalty.name, rolls::shift(penalty.columns)));
    Vec::from_iter(penalties.chain(damage.stopped.iter().map(|name| format!("{name} stopped"))))
        .join(", ")
}

/// `Brick's armour`, and `is repaired`.
pub fn headline(table: &Table, who: CharacterId, does: &str) -> Telling {
    Telling::headline([who], format!("{}'s armour {does}", table.name(who)))
}

pub fn question(table: &Table, mishap: &MishapBegan) -> String {
    let name = table.name(CharacterId(mishap.character));
    match mishap.face {
        0 => format!("That Critical may have done for {name}'s armour."),
        face => format!("{name}'s armour: {}.", armour_damage::row(face).text),
    }
}

/// What becomes of the part that is picked.
pub fn fate_of_part(mishap: &MishapBegan) -> &'static str {
    match armour_damage::row(mishap.face).pick {
        Some(Pick::StopPower) => "It stops",
        Some(Pick::KeepPower) => "It alone still works",
        _ => "It is at -2CS",
    }
}

pub fn field_raised(table: &Table, owner: CharacterId, covers: &[CharacterId]) -> Telling {
    let called = |&who: &CharacterId| {
        if who == owner {
            "themselves"
        } else {
            table.name(who)
        }
    };
    let over = names::list(&Vec::from_iter(covers.iter().map(called)), "and");
    let text = format!("{} raises a field over {over}", table.name(owner));
    Telling::headline(covers.iter().copied(), text)
}
