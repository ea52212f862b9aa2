//! What is shown of weapons.

use longbox_rules::language::{Question, Reads, Verb};
use longbox_rules::{CharacterId, Report, Sheet};

use super::{FIST, Weapon};
use crate::combat::ammunition;
use crate::{ForgottenFutures, Table};

pub const LIST: Verb = Verb {
    name: REPORT.name,
    takes: "",
    flags: &[],
    summary: "List the weapons, with their Effects and columns",
    example: "weapons",
    reads: Reads::Question(|words| Ok(Question::report(words))),
};

pub const REPORT: Report<ForgottenFutures> = Report {
    name: "weapons",
    write: |table, _, _, page| {
        for weapon in super::all(table) {
            page.field(
                &weapon.name,
                &weapon.name,
                describe(&weapon, &weapon.effect),
            );
        }
        Ok("Weapons".to_owned())
    },
};

/// `Effect 6, F I C/K, up to 2 targets`.
pub fn describe(weapon: &Weapon, effect: &str) -> String {
    let reach = match weapon.targets {
        _ if weapon.is_area() => format!(", radius {} ft", weapon.radius),
        1 => String::new(),
        most => format!(", up to {most} targets"),
    };
    format!("Effect {effect}, {}{reach}", weapon.columns)
}

/// A character's weapons, and a fist.
pub fn carried(table: &Table, who: CharacterId) -> Vec<Weapon> {
    let mut names: Vec<&str> = table
        .game
        .sheet_of(who)
        .weapons
        .iter()
        .map(String::as_str)
        .collect();
    if !names.contains(&FIST) {
        names.push(FIST);
    }
    names
        .into_iter()
        .filter_map(|name| super::choose(table, name).ok())
        .collect()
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

pub fn sheet(table: &Table, who: CharacterId, page: &mut Sheet) {
    page.section("Arms and armour");
    page.field(
        "weapons",
        "Weapons",
        table.game.sheet_of(who).weapons.join(", "),
    );
    for weapon in carried(table, who) {
        let loaded = ammunition::describe(table, who, &weapon);
        page.derived(
            &format!("attack-{}", weapon.name),
            &weapon.name,
            in_hand(table, who, &weapon),
            loaded,
        );
    }
}
