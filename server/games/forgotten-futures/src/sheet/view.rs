//! What `status` and `sheet` show of a character.

use longbox_rules::{CharacterId, Sheet, Vitals};

use crate::proto::CharacterSheet;
use crate::skills::{self, CHARACTERISTICS};
use crate::{Table, armour, clock, creation, projects, weapons, wounds};

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let character = table.game.character(who);
    wounds::view::vitals(table, who, vitals);
    if character.draft.is_some() {
        vitals.condition("being made", creation::points_left(character));
    }
    for exposure in character.exposures.values() {
        vitals.condition(
            &exposure.kind,
            format!(
                "Effect {} {}",
                exposure.effect,
                clock::when(table, exposure.due)
            ),
        );
    }
    for effect in character.effects.values() {
        let until = effect
            .ends_at
            .map_or("when the referee says".to_owned(), |time| {
                clock::when(table, time)
            });
        vitals.condition(&effect.name, format!("{:+}; ends {until}", effect.modifier));
    }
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
    creation::show(character, page);
    page.section("Characteristics");
    for (key, characteristic) in CHARACTERISTICS {
        page.field(key, characteristic.label(), characteristic.of(sheet));
    }
    charted(table, who, page);
    show_skills(table, sheet, page);
    wounds::view::sheet(table, who, page);
    weapons::view::sheet(table, who, page);
    armour::show(sheet, page);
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
        page.field(
            "advantages",
            "Advantages",
            Vec::from_iter(advantages).join(", "),
        );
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
        page.derived(key, label, named.join(", "), working);
    }
}
