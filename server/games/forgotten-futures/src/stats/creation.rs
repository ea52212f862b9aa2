//! The points of a character who is being made (FF-GEN-01, FF-GEN-02).

use crate::model::skills::CHARACTERISTICS;
use crate::proto::{CharacterSheet, Draft, Rating};

pub const TOP_CHARACTERISTIC: i32 = 7;

/// What a characteristic of 1 to 7 costs.
const COSTS: [i32; 7] = [0, 2, 3, 5, 7, 10, 14];

/// What a characteristic costs in all.
pub fn cost(value: i32) -> i32 {
    COSTS[(value.clamp(1, TOP_CHARACTERISTIC) - 1) as usize]
}

/// The points on characteristics, on skills and on advantages.
pub fn spent(sheet: &CharacterSheet, draft: &Draft) -> [i32; 3] {
    let total = |list: &[Rating]| list.iter().map(|found| found.value).sum();
    let characteristics = CHARACTERISTICS
        .iter()
        .map(|(_, found)| cost(found.of(sheet)));
    [
        characteristics.sum(),
        total(&draft.skills),
        total(&sheet.advantages),
    ]
}

pub fn points_left(sheet: &CharacterSheet, draft: &Draft) -> i32 {
    draft.budget - spent(sheet, draft).iter().sum::<i32>()
}
