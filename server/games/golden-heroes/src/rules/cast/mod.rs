//! The supporting cast: the sheets that everyone starts from, and those who come with a hero.

pub mod followers;
pub mod robots;
pub mod rolling;

use longbox_rules::{CharacterId, Decided};

use crate::model::Checking;
use crate::proto::CharacterSheet;

/// GH-GEN-10, GH-STRIKE-02, GH-TIME-01, GH-R03
pub fn superpowered() -> CharacterSheet {
    CharacterSheet {
        defence_class: 6,
        weapon_class: 2,
        frames: 4,
        superpowered: true,
        responds: true,
        ..CharacterSheet::default()
    }
}

pub fn normal() -> CharacterSheet {
    CharacterSheet {
        defence_class: 12,
        weapon_class: 0,
        frames: 2,
        ..CharacterSheet::default()
    }
}

/// Those who are still up, of the characters and numbered groups named.
pub fn those_up(cx: &Checking, names: &[String]) -> Decided<Vec<CharacterId>> {
    let mut named = cx.characters(names)?;
    named.retain(|&who| !cx.game.character(who).is_down());
    Ok(named)
}
