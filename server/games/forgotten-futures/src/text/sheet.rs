//! What `status` and `sheet` show of a character.

use longbox_rules::{CharacterId, Sheet, Telling, Vitals};

use super::{career, effects, projects, weapons, wounds};
use crate::Table;
use crate::model::skills::{self, CHARACTERISTICS};
use crate::proto::CharacterSheet;
use crate::stats::armour::{cost, lifts_as};

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let character = table.game.character(who);
    wounds::vitals(table, who, vitals);
    if character.draft.is_some() {
        vitals.condition("being made", career::points_left(character));
    }
    effects::vitals(table, who, vitals);
}

pub fn charted(table: &Table, who: CharacterId, page: &mut Sheet) {
    page.field(
        "bonus",
        "Bonus points",
        table.game.character(who).bonus_points,
    );
    page.chart();
}

pub fn sheet(table: &Table, who: CharacterId, page: &mut Sheet) {
    let character = table.game.character(who);
    let sheet = &character.sheet;
    career::show_draft(character, page);
    page.section("Characteristics");
    for (key, characteristic) in CHARACTERISTICS {
        page.field(key, characteristic.label(), characteristic.of(sheet));
    }
    charted(table, who, page);
    show_skills(table, sheet, page);
    wounds::show(table, who, page);
    weapons::show(table, who, page);
    show_armour(sheet, page);
    projects::show(table, who, page);
    page.section("Particulars");
    for particular in &sheet.particulars {
        page.particular(&particular.key, &particular.text);
    }
    if !sheet.advantages.is_empty() {
        let advantages = sheet
            .advantages
            .iter()
            .map(|found| format!("{} ({})", found.name, found.value));
        page.list("advantages", "Advantages", advantages);
    }
}

fn show_skills(table: &Table, sheet: &CharacterSheet, page: &mut Sheet) {
    page.section("Skills");
    for skill in skills::ALL {
        if let Some(rating) = skill.rating(table, sheet) {
            page.derived(
                skill.key,
                skill.label,
                rating,
                format!("base {}", skill.base(sheet)),
            );
        }
    }
    for (key, label, named, allowed) in [
        (
            "languages",
            "Languages",
            &sheet.languages,
            sheet.languages_allowed,
        ),
        ("fields", "Fields", &sheet.fields, sheet.fields_allowed),
        ("barred", "Barred", &sheet.barred, 0),
    ] {
        let unnamed = allowed - named.len() as i32;
        let working = if unnamed > 0 {
            format!("{unnamed} more to name")
        } else {
            String::new()
        };
        page.derived_list(key, label, named, working);
    }
}

fn show_armour(sheet: &CharacterSheet, page: &mut Sheet) {
    let worn = sheet
        .armour
        .iter()
        .map(|piece| format!("{}:{}", piece.name, piece.value));
    page.list("armour", "Armour", worn);
    if let Some(suit) = sheet.suit {
        let kind = if suit.bulletproof { ":bulletproof" } else { "" };
        page.field(
            "suit",
            "Powered suit",
            format!("{}:{}{kind}", suit.body, suit.stops),
        );
        page.derived(
            "lift",
            "Lifts as BODY",
            lifts_as(suit),
            format!("suit {} - armour {}", suit.body, cost(suit)),
        );
    }
}

/// `BODY 3, MIND 4, SOUL 4, Marksman 6`.
pub fn summary(table: &Table, who: CharacterId, sheet: &CharacterSheet) -> Telling {
    let characteristics =
        CHARACTERISTICS.map(|(_, found)| format!("{} {}", found.label(), found.of(sheet)));
    let skills = (sheet.skills.iter()).filter_map(|found| {
        Some(format!(
            "{} {}",
            skills::choose(&found.name).ok()?.label,
            found.value
        ))
    });
    let kit =
        (sheet.weapons.iter().cloned()).chain(sheet.armour.iter().map(|worn| worn.name.clone()));
    let text = Vec::from_iter(characteristics.into_iter().chain(skills).chain(kit)).join(", ");
    Telling::detail([who], table.name(who), text)
}

/// A particular that is written down, or with no text rubbed out.
pub fn described(table: &Table, who: CharacterId, key: &str, text: &str) -> Telling {
    let name = table.name(who);
    match text {
        "" => Telling::headline([who], format!("{name}'s {key} is rubbed out")),
        text => Telling::headline([who], format!("{name}'s {key}: {text}")),
    }
}
