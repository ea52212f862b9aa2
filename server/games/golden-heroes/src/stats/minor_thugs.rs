//! Who counts as a minor thug (GH-NPC-03).

use longbox_rules::CharacterId;

use crate::model::{Table, settings};

/// A thug with more Frames than this is no minor one.
const MOST_FRAMES: i32 = 2;

pub fn includes(table: &Table, who: CharacterId) -> bool {
    let sheet = &table.game.character(who).sheet;
    table.settings.is_on(&settings::MINOR_THUGS)
        && sheet.thug
        && !sheet.superpowered
        && sheet.frames <= MOST_FRAMES
}
