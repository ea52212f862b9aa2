//! Who wins when two rolls meet (FA-FEAT-04, FA-R02 to FA-R04).

use crate::proto::Colour;
use crate::roll::Roll;
use crate::{Table, settings};

/// Whether a roll has its effect against a defence, or against none. Only an attack that `damages`
/// can succeed on White.
pub fn wins(table: &Table, attack: Roll, defence: Option<Roll>, damages: bool) -> bool {
    let white_counts =
        damages && defence.is_some() && !table.settings.is_on(&settings::WHITE_MISSES);
    match (attack.colour, defence) {
        (Colour::Blue, _) => false,
        (Colour::White, _) if !white_counts => false,
        (_, None) => true,
        (colour, Some(defence)) if colour != defence.colour => colour > defence.colour,
        (Colour::Red, Some(defence)) if !table.settings.is_on(&settings::HIGHER_RED_WINS) => {
            attack.is_hundred() && !defence.is_hundred()
        }
        (_, Some(defence)) => attack.face > defence.face,
    }
}
