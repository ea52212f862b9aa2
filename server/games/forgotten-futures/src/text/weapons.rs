//! What is shown of weapons and their ammunition.

use longbox_rules::{CharacterId, Sheet, names};

use crate::Table;
use crate::model::weapon::{BURST, Kind, SINGLE_SHOT, Weapon};
use crate::stats::ammunition::{capacity, fired};
use crate::stats::weapons::carried;

/// `Effect 6, F I C/K, up to 2 targets`.
pub fn describe(weapon: &Weapon, effect: &str) -> String {
    let reach = match weapon.targets {
        _ if weapon.is_area() => format!(", radius {} ft", weapon.radius),
        1 => String::new(),
        most => format!(", up to {most} targets"),
    };
    format!("Effect {effect}, {}{reach}", weapon.columns)
}

/// A weapon as it is in one character's hands.
pub fn in_hand(table: &Table, who: CharacterId, weapon: &Weapon) -> String {
    let effect = weapon.effect(table, who).unwrap_or_default().total();
    format!(
        "{}, {}",
        weapon.skill(table, who).working(),
        describe(weapon, &effect.to_string())
    )
}

/// So much of a weapon's ammunition: `4 shots`.
pub fn ammunition(weapon: &Weapon, left: i32) -> String {
    match weapon.kind {
        Kind::Gatling => names::counted(left / BURST, "burst"),
        _ if weapon.is_automatic() => format!(
            "{} or {}",
            names::counted(left / BURST, "burst"),
            names::counted(left / SINGLE_SHOT, "shot")
        ),
        _ => names::counted(left, "shot"),
    }
}

/// `4 shots left`; empty if it is not counted.
pub fn ammunition_left(table: &Table, who: CharacterId, weapon: &Weapon) -> String {
    // Older rules let a shotgun fire more than it now holds.
    let left = capacity(table, weapon).map(|held| (held - fired(table, who, weapon)).max(0));
    left.map_or(String::new(), |left| {
        format!("{} left", ammunition(weapon, left))
    })
}

pub fn show(table: &Table, who: CharacterId, page: &mut Sheet) {
    page.section("Arms and armour");
    page.list("weapons", "Weapons", &table.game.sheet_of(who).weapons);
    for weapon in carried(table, who) {
        let loaded = ammunition_left(table, who, &weapon);
        page.derived(
            &format!("attack-{}", weapon.name),
            &weapon.name,
            in_hand(table, who, &weapon),
            loaded,
        );
    }
}
