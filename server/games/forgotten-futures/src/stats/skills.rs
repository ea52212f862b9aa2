//! A skill's base and rating, and the languages and fields that come with one (FF-GEN-03 to FF-GEN-05).

use longbox_rules::{Sum, names};

use crate::Table;
use crate::model::roll_table::divided;
use crate::model::settings;
use crate::model::skills::{BRAWLING, Characteristic, LINGUIST, SCHOLAR, STEALTH, Skill};
use crate::proto::CharacterSheet;

/// One characteristic, or the average of several.
pub fn average(sheet: &CharacterSheet, of: &[Characteristic]) -> Sum {
    if let [only] = of {
        return Sum::of(only.label(), only.of(sheet));
    }
    let labels: Vec<&str> = of.iter().map(|found| found.label()).collect();
    let total = of.iter().map(|found| found.of(sheet)).sum();
    Sum::of(labels.join("&"), divided(total, of.len().max(1) as i32))
}

impl Skill {
    /// The characteristic or average behind it, unhalved.
    pub fn aptitude(self, sheet: &CharacterSheet) -> Sum {
        average(sheet, self.basis)
    }

    pub fn base(self, sheet: &CharacterSheet) -> i32 {
        divided(self.aptitude(sheet).total(), 1 + i32::from(self.halved))
    }

    pub fn is_free(self, table: &Table) -> bool {
        [BRAWLING.key, STEALTH.key].contains(&self.key)
            || names::items(table.settings.value(&settings::FREE_SKILLS))
                .any(|free| free == self.key)
    }

    /// Its rating on a sheet, if they have it.
    pub fn rating(self, table: &Table, sheet: &CharacterSheet) -> Option<i32> {
        let written = sheet.skills.iter().find(|found| found.name == self.key);
        (written.map(|found| found.value)).or_else(|| self.is_free(table).then(|| self.base(sheet)))
    }

    /// Its rating under its name, if they have it.
    pub fn value(self, table: &Table, sheet: &CharacterSheet) -> Option<Sum> {
        Some(Sum::of(self.label, self.rating(table, sheet)?))
    }

    /// Whether a roll of 12 has ended their progress in it (FF-IMP-04).
    pub fn is_barred(self, sheet: &CharacterSheet) -> bool {
        sheet.barred.iter().any(|barred| barred == self.key)
    }

    /// Its base, for someone who lacks it.
    pub fn untrained(self, sheet: &CharacterSheet) -> Sum {
        Sum::of(format!("untrained {}", self.label), self.base(sheet))
    }
}

/// Allows what a sheet's ratings start with.
pub fn allow_by_rating(table: &Table, sheet: &mut CharacterSheet) {
    let half = |skill: Skill| {
        skill
            .rating(table, sheet)
            .map_or(0, |rating| divided(rating, 2))
    };
    (sheet.languages_allowed, sheet.fields_allowed) = (half(LINGUIST), half(SCHOLAR));
}

/// Allows what a skill brings as it goes from `before`, which is 0 for one just learned, to `after`.
pub fn allow_for_growth(sheet: &mut CharacterSheet, skill: Skill, before: i32, after: i32) {
    let more = |allowed: &mut i32, named: &[String], more: i32| {
        *allowed = (*allowed).max(named.len() as i32) + more
    };
    if skill.key == LINGUIST.key && before == 0 {
        more(&mut sheet.languages_allowed, &sheet.languages, 1);
    } else if skill.key == SCHOLAR.key {
        let gained = if before == 0 {
            1
        } else {
            divided(after, 2) - divided(before, 2)
        };
        more(&mut sheet.fields_allowed, &sheet.fields, gained);
    }
}

pub fn knows(named: &[String], subject: &str) -> bool {
    named
        .iter()
        .any(|known| names::fold(known) == names::fold(subject))
}
