//! The range of each figure on a sheet.

use longbox_rules::{Decided, Refusal};

use crate::model::limits::{MAX_ATTRIBUTE, MAX_HITS};
use crate::proto::CharacterSheet;

#[derive(Clone, Copy)]
pub struct Figure {
    /// What a refusal calls it.
    pub label: &'static str,
    pub least: i32,
    pub most: i32,
}

const fn figure(label: &'static str, least: i32, most: i32) -> Figure {
    Figure { label, least, most }
}

pub const EGO: Figure = figure("Ego", 1, MAX_ATTRIBUTE);
pub const STRENGTH: Figure = figure("Strength", 1, MAX_ATTRIBUTE);
pub const DEXTERITY: Figure = figure("Dexterity", 1, MAX_ATTRIBUTE);
pub const VIGOUR: Figure = figure("Vigour", 1, MAX_ATTRIBUTE);
pub const HTC: Figure = figure("Maximum HTC", 1, MAX_HITS);
const ROBOT_HTC: Figure = Figure { least: 0, ..HTC };
pub const HTK: Figure = figure("Maximum HTK", 1, MAX_HITS);
pub const DEFENCE_CLASS: Figure = figure("Defence Class", 1, 12);
pub const WEAPON_CLASS: Figure = figure("Weapon Class", 0, 20);
pub const FRAMES: Figure = figure("Frames per Round", 0, 4);
pub const MOVE: Figure = figure("Move", 0, MAX_ATTRIBUTE);
const PUSH_BACK_THRESHOLD: Figure = figure("Push-back Threshold", 0, MAX_HITS);

/// Refuses the first figure that is out of its range.
pub fn check(sheet: &CharacterSheet) -> Decided {
    for (figure, value) in [
        (EGO, sheet.ego),
        (STRENGTH, sheet.strength),
        (DEXTERITY, sheet.dexterity),
        (VIGOUR, sheet.vigour),
        (if sheet.robot { ROBOT_HTC } else { HTC }, sheet.max_htc),
        (HTK, sheet.max_htk),
        (DEFENCE_CLASS, sheet.defence_class),
        (WEAPON_CLASS, sheet.weapon_class),
        (FRAMES, sheet.frames),
        (MOVE, sheet.movement()),
        (PUSH_BACK_THRESHOLD, sheet.push_back_threshold()),
    ] {
        Refusal::unless_within(figure.label, value, figure.least, figure.most)?;
    }
    Ok(())
}
