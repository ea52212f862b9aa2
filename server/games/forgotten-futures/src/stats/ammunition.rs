//! What a gun holds, and what is left in it (FF-FIGHT-16).

use longbox_rules::CharacterId;

use crate::Table;
use crate::model::settings;
use crate::model::weapon::{BELT, Kind, Quirk, Weapon};

const USUAL_SHOTS: i32 = 6;

/// What a weapon holds, if the campaign counts and it is a gun.
pub fn capacity(table: &Table, weapon: &Weapon) -> Option<i32> {
    let own = weapon.quirk(|quirk| {
        if let Quirk::Shots(shots) = quirk {
            Some(shots)
        } else {
            None
        }
    });
    match weapon.kind {
        _ if !table.settings.is_on(&settings::AMMUNITION) => None,
        _ if weapon.is_automatic() => Some(BELT),
        Kind::Handgun | Kind::Shotgun | Kind::Rifle => Some(own.unwrap_or(USUAL_SHOTS)),
        _ => None,
    }
}

pub fn fired(table: &Table, who: CharacterId, weapon: &Weapon) -> i32 {
    table
        .game
        .character(who)
        .fired
        .get(&*weapon.name)
        .copied()
        .unwrap_or(0)
}

pub fn needs_reloading(table: &Table, who: CharacterId, weapon: &Weapon) -> bool {
    capacity(table, weapon).is_some() && fired(table, who, weapon) > 0
}
