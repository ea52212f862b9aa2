//! The template of a robot (GH-NPC-06).

use super::Template;
use crate::proto::CharacterSheet;
use crate::rules::cast::normal;

pub const TEMPLATE: Template = Template::named("robot", robot);

/// The book gives no figures, so these are a middling machine of sheet metal. HTK must be given.
fn robot() -> CharacterSheet {
    CharacterSheet {
        ego: 1,
        strength: 15,
        dexterity: 10,
        vigour: 10,
        defence_class: 5,
        weapon_class: 1,
        robot: true,
        ..normal()
    }
}
