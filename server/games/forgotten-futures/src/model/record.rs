//! A character to and from the record that a copy or a character file holds.

use longbox_rules::CharacterId;

use super::health::Health;
use super::state::Character;
use crate::proto::{CharacterRecord, EffectStarted, ProjectScheduled, Rating, Wound};

impl Character {
    /// As they stand at the time `clock`, less the definitions of their weapons.
    pub fn to_record(&self, clock: u64) -> CharacterRecord {
        let wounds = self.health.wounds.iter().map(|wound| Wound {
            tried: Vec::new(),
            ..wound.clone()
        });
        let fired = self.fired.iter().map(|(name, &value)| Rating {
            name: name.clone(),
            value,
        });
        let projects = self.projects.values().map(|project| ProjectScheduled {
            character: 0,
            ..project.clone()
        });
        let effects = self.effects.values().map(|effect| EffectStarted {
            character: 0,
            ..effect.clone()
        });
        CharacterRecord {
            clock,
            sheet: Some(self.sheet.clone()),
            draft: self.draft.clone(),
            bonus_points: self.bonus_points,
            tried: self.tried.iter().cloned().collect(),
            wounds: wounds.collect(),
            knocked_out_until: self.health.knocked_out_until,
            dead: self.health.dead,
            fired: fired.collect(),
            projects: projects.collect(),
            effects: effects.collect(),
            weapons: Vec::new(),
        }
    }

    /// In a scene whose time is `clock`.
    pub fn from_record(who: CharacterId, record: CharacterRecord, clock: u64) -> Self {
        let projects = record.projects.into_iter().map(|mut it| {
            it.character = who.0;
            let title = it.project.as_ref().map(|project| project.title.clone());
            (title.unwrap_or_default(), it)
        });
        let effects = record.effects.into_iter().map(|mut it| {
            it.character = who.0;
            (it.name.clone(), it)
        });
        let mut character = Self {
            sheet: record.sheet.unwrap_or_default(),
            draft: record.draft,
            bonus_points: record.bonus_points,
            tried: record.tried.into_iter().collect(),
            health: Health::new(&record.wounds, record.knocked_out_until, record.dead),
            fired: (record.fired.into_iter().map(|it| (it.name, it.value))).collect(),
            projects: projects.collect(),
            exposures: Default::default(),
            effects: effects.collect(),
        };
        character.retime(record.clock, clock);
        character
    }
}
