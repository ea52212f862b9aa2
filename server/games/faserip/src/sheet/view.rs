//! What `status` and `sheet` show of a character.

use longbox_rules::{CharacterId, Sheet, Vitals, names};

use super::notation;
use crate::figures::{self, ABILITIES, Figures};
use crate::proto::{Ability, Rank};
use crate::{Table, armour, effects, health, ranks};

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let character = table.game.character(who);
    if let Ok(figures) = Figures::of(table, who) {
        vitals.track("health", "Health", character.health, figures.full_health());
    }
    let conditions = [
        figures::state(table, who),
        character.injured.then_some("seriously injured"),
        character.held_by.map(|_| "held"),
        table.game.fields_over(who).next().map(|_| "in a field"),
    ];
    for condition in conditions.into_iter().flatten() {
        vitals.condition(condition, "");
    }
    if character.armour_damage != Default::default() {
        vitals.condition(
            "armour damaged",
            armour::mishaps::describe(&character.armour_damage),
        );
    }
    for effect in character.effects.values() {
        vitals.condition(&effect.name, effects::describe(table, effect));
    }
}

pub fn sheet(table: &Table, who: CharacterId, page: &mut Sheet) {
    if let Some(number) = table
        .game
        .fight
        .as_ref()
        .and_then(|fight| fight.number_of(who))
    {
        page.section("This fight");
        page.field("initiative", "Initiative", number);
    }
    let Ok(figures) = Figures::of(table, who) else {
        return;
    };
    let sheet = figures.sheet;
    let ranked = |page: &mut Sheet, key: &str, label: &str, rank: Rank, written: Rank| {
        let undamaged = if rank == written {
            String::new()
        } else {
            format!("; {} when repaired", ranks::name(written))
        };
        page.derived(
            key,
            label,
            ranks::name(rank),
            format!("{}{undamaged}", ranks::number(table, rank)),
        );
    };
    page.section("Abilities");
    for (ability, key, label) in ABILITIES {
        ranked(
            page,
            key,
            label,
            figures.ability(ability),
            figures::written(sheet, ability),
        );
    }
    page.section("Powers and kit");
    page.field(
        "powers",
        "Powers",
        notation::all(&sheet.powers, notation::power),
    );
    for power in &sheet.powers {
        ranked(
            page,
            &format!("power-{}", power.name),
            &power.name,
            figures.power(power),
            power.rank(),
        );
    }
    page.field(
        "weapons",
        "Weapons",
        notation::all(&sheet.weapons, notation::weapon),
    );
    page.field("talents", "Talents", sheet.talents.join(", "));
    page.section("Armour");
    page.field(
        "armour",
        "Armour",
        notation::all(&sheet.armour, notation::armour),
    );
    page.field("armour-grants", "It grants", sheet.armour_grants.join(", "));
    page.field(
        "armour-damage",
        "Damage to it",
        armour::mishaps::describe(&figures.character.armour_damage),
    );
    page.section("Recovery");
    // FA-RANK-08
    let hardiness = match figures.ability(Ability::Endurance) {
        rank if rank >= Rank::Unearthly => "survives in space, and needs little sleep",
        Rank::Monstrous => "survives in space",
        _ => "",
    };
    page.derived("healing", "Health a day", health::daily(figures), hardiness);
    page.field(
        "injured",
        "Seriously injured",
        names::yes_or_no(figures.character.injured),
    );
}
