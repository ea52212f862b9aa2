//! A d100 read on the chart, and who wins when two meet (FA-FEAT-04, FA-R02 to FA-R04).

use super::settings;
use crate::Table;
use crate::proto::Colour;

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub face: u32,
    pub colour: Colour,
}

impl Roll {
    pub fn is_hundred(self) -> bool {
        self.face == 100
    }

    /// Green or better.
    pub fn succeeds(self) -> bool {
        self.colour >= Colour::Green
    }

    /// Whether it has its effect against a defence, or against none. Only an attack that `damages`
    /// can succeed on White.
    pub fn wins(self, table: &Table, defence: Option<Roll>, damages: bool) -> bool {
        let white_counts =
            damages && defence.is_some() && !table.settings.is_on(&settings::WHITE_MISSES);
        match (self.colour, defence) {
            (Colour::Blue, _) => false,
            (Colour::White, _) if !white_counts => false,
            (_, None) => true,
            (colour, Some(defence)) if colour != defence.colour => colour > defence.colour,
            (Colour::Red, Some(defence)) if !table.settings.is_on(&settings::HIGHER_RED_WINS) => {
                self.is_hundred() && !defence.is_hundred()
            }
            (_, Some(defence)) => self.face > defence.face,
        }
    }
}
