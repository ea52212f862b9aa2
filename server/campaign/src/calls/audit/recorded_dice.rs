//! Dice that fall as they once did.

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{DiceStream, Die, Draws, Rolled};
use longbox_rules::Dice;

use crate::state::entry::Entry;

/// The server's dice as a commit recorded them, so that no secret is needed.
pub struct RecordedDice<'a> {
    rolls: Vec<&'a Rolled>,
    roll: usize,
    faces_used: usize,
}

impl<'a> RecordedDice<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let rolls = entry.facts().filter_map(|fact| {
            if let Fact::Rolled(rolled) = fact {
                Some(rolled)
            } else {
                None
            }
        });
        Self {
            rolls: rolls.collect(),
            roll: 0,
            faces_used: 0,
        }
    }
}

impl Dice for RecordedDice<'_> {
    fn face(&mut self, _: DiceStream, sides: u32) -> u32 {
        let dice: &[Die] = self.rolls.get(self.roll).map_or(&[], |rolled| &rolled.dice);
        let die = dice.iter().filter(|die| !die.entered).nth(self.faces_used);
        self.faces_used += 1;
        // Past the record the events differ whatever is rolled; varied faces let a reroll end.
        let made_up = (self.roll + self.faces_used) as u32 % sides + 1;
        die.map_or(made_up, |die| die.face.clamp(1, sides))
    }

    fn end_roll(&mut self, _: DiceStream) -> Option<Draws> {
        (self.roll, self.faces_used) = (self.roll + 1, 0);
        self.rolls.get(self.roll - 1)?.draws
    }
}
