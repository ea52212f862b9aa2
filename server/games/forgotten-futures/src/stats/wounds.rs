//! What wounds take from a character, and when and how they can mend (FF-WOUND-02 to FF-WOUND-06).

use longbox_rules::{CharacterId, Sum};

use crate::Table;
use crate::model::harm;
use crate::model::settings::wound_row;
use crate::model::skills::{DOCTOR, FIRST_AID, Skill};
use crate::model::time::DAY;
use crate::proto::{CareTried, Harm, Wound};

/// Whether a character is alive, conscious and in play.
pub fn is_able(table: &Table, who: CharacterId) -> bool {
    let character = table.game.character(who);
    !character.health.dead && !character.health.is_unconscious() && character.draft.is_none()
}

/// What a character's wounds take off their tasks and hit rolls.
pub fn penalty(table: &Table, who: CharacterId) -> i32 {
    let marked = table.game.character(who).health.marked();
    marked
        .map(|harm| table.settings.number(&wound_row(harm).penalty))
        .sum()
}

/// What treating a wound, or recovering from it, is rolled against.
pub fn difficulty(table: &Table, wound: &Wound) -> Sum {
    Sum::of(
        harm::name(wound.harm()),
        table.settings.number(&wound_row(wound.harm()).difficulty),
    )
}

/// When a wound is next rolled for or clears. A critical one has no time until it is stabilised.
pub fn due(table: &Table, wound: &Wound) -> Option<u64> {
    let days = table
        .settings
        .number(&wound_row(wound.harm()).days)
        .unsigned_abs();
    let period = u64::from(days) * DAY / (1 + u64::from(wound.doctored));
    let mending = wound.stabilised || wound.harm() != Harm::Critical;
    let left = period.saturating_sub(wound.head_start);
    wound
        .clears_at
        .or(mending.then(|| wound.since.saturating_add(left)))
}

pub fn healing_skill(doctor: bool) -> Skill {
    if doctor { DOCTOR } else { FIRST_AID }
}

/// The worst wound that a healer could still help, among those `wanted`.
pub fn treatable(
    table: &Table,
    healer: CharacterId,
    patient: CharacterId,
    doctor: bool,
    wanted: Harm,
) -> Option<(Wound, CareTried)> {
    let attempt = CareTried {
        skill: healing_skill(doctor).key.to_owned(),
        healer: healer.0,
    };
    let health = &table.game.character(patient).health;
    let found = health.wounds.iter().rfind(|wound| {
        [Harm::Unspecified, wound.harm()].contains(&wanted)
            && !(if doctor {
                wound.doctored
            } else {
                wound.stabilised
            })
            && !wound.tried.contains(&attempt)
    });
    found
        .filter(|_| !health.dead)
        .map(|wound| (wound.clone(), attempt))
}
