//! A character to and from the record that a copy or a character file holds.

use longbox_rules::on_another_clock;

use super::Character;
use crate::proto::{CharacterRecord, Effect};

impl Character {
    /// As they stand at the time `clock`.
    pub fn to_record(&self, clock: u64) -> CharacterRecord {
        // One that waits for a Turn also has a time, by which it ends at the latest.
        let by_the_clock = |effect: &Effect| Effect {
            until_turn_of: 0,
            ..effect.clone()
        };
        CharacterRecord {
            clock,
            sheet: self.sheet.clone(),
            draft: self.draft.clone(),
            submitted: self.submitted,
            health: self.health,
            knocked_out_until: self.knocked_out_until,
            injured: self.injured,
            dead: self.dead,
            armour_damage: (self.has_damaged_armour()).then(|| self.armour_damage.clone()),
            field_up: self.has_field_up(),
            effects: self.all_effects().map(by_the_clock).collect(),
        }
    }

    /// In a scene whose time is `clock`, and with their field down.
    pub fn from_record(record: CharacterRecord, clock: u64) -> Self {
        let retime = |time: Option<u64>| time.map(|it| on_another_clock(it, record.clock, clock));
        let effects = record.effects.into_iter().map(|effect| {
            let ends_at = retime(effect.ends_at);
            (effect.name.clone(), Effect { ends_at, ..effect })
        });
        let (hidden_effects, effects) = effects.partition(|(_, effect)| effect.hidden);
        Self {
            sheet: record.sheet,
            draft: record.draft,
            submitted: record.submitted,
            health: record.health,
            knocked_out_until: retime(record.knocked_out_until),
            injured: record.injured,
            dead: record.dead,
            armour_damage: record.armour_damage.unwrap_or_default(),
            field_covers: Vec::new(),
            field_fell: false,
            held_by: None,
            effects,
            hidden_effects,
        }
    }
}
