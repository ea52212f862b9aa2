//! What is stored about the Round under way.

use std::collections::BTreeSet;

use litemap::LiteMap;
use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::proto::event::Fact;
use crate::proto::{ForceFieldStruck, FrameAccount, RollAltered, RoundBegan, RoundPart, Side};

/// A fight. Everyone at the table is in it, so it keeps no list of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    pub round: u32,
    pub winners: Side,
    pub lead_frames: u32,
    pub part: RoundPart,
    /// Who is up. Only an event moves it, so no change to the order can.
    pub turn: Option<CharacterId>,
    /// Those who will do no more in this part.
    pub passed: BTreeSet<CharacterId>,
    /// For those who have used any of this Round.
    pub accounts: LiteMap<CharacterId, FrameAccount>,
    /// The blows that barriers and walls have stopped in this part.
    pub field_blows: Vec<ForceFieldStruck>,
}

impl From<&RoundBegan> for Fight {
    fn from(began: &RoundBegan) -> Self {
        Self {
            round: began.round,
            winners: began.winners(),
            lead_frames: began.lead_frames,
            part: RoundPart::Lead,
            turn: None,
            passed: BTreeSet::new(),
            accounts: LiteMap::new(),
            field_blows: Vec::new(),
        }
    }
}

impl Fight {
    pub fn losers(&self) -> Side {
        match self.winners {
            Side::Heroes => Side::Villains,
            _ => Side::Heroes,
        }
    }

    /// The side whose turn a part of the Round is.
    pub fn acting_in(&self, part: RoundPart) -> Side {
        match part {
            RoundPart::Losers => self.losers(),
            _ => self.winners,
        }
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::PartBegan(began) => {
                self.part = began.part();
                self.turn = None;
                self.passed.clear();
                self.field_blows.clear();
            }
            Fact::RollAltered(RollAltered {
                round: Some(began), ..
            }) => {
                let accounts = std::mem::take(&mut self.accounts);
                *self = Self {
                    accounts,
                    ..began.into()
                };
            }
            Fact::ForceFieldStruck(blow) => self.field_blows.push(*blow),
            Fact::TurnGiven(given) => self.turn = Some(CharacterId(given.character)),
            Fact::TurnPassed(passed) => {
                self.passed.insert(CharacterId(passed.character));
            }
            Fact::FramesChanged(changed) => {
                let account = changed.after.unwrap_or_default();
                self.accounts
                    .insert(CharacterId(changed.character), account);
            }
            _ => {}
        }
    }

    /// Their account stays, so that leaving and coming back in one Round gains them no Frames.
    pub fn forget(&mut self, who: CharacterId) {
        self.turn.take_if(|up| *up == who);
    }
}

/// The part that follows `part` (GH-TIME-02).
pub fn part_after(part: RoundPart) -> RoundPart {
    match part {
        RoundPart::Lead => RoundPart::Losers,
        RoundPart::Losers => RoundPart::Remainder,
        _ => RoundPart::Over,
    }
}
