//! Lengths of time, in words.

use std::fmt;

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::character::side_name;
use crate::model::fight::Fight;
use crate::model::frames::Frames;
use crate::model::{Table, span};
use crate::proto::{RoundPart, Side};
use crate::stats::derive::Stats;
use crate::stats::time::When;

/// A time to come: `at the start of Round 6`, or outside a fight `in 5 Rounds`.
pub fn describe(table: &Table, time: u64) -> String {
    let rounds = time.saturating_sub(table.game.clock);
    match &table.game.fight {
        Some(fight) if rounds < span::HOUR => {
            let round = rounds.saturating_add(fight.round.into());
            format!("at the start of Round {round}")
        }
        _ => format!("in {}", span::TIME.roughly(rounds)),
    }
}

/// When a pool will be full again, in words; `None` if it is full.
pub fn recharge(owner: Stats, key: &str) -> Option<String> {
    let drained = owner.character.drained.get(key)?;
    Some(describe(owner.table, drained.recharges_at))
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Untimed => Ok(()),
            Self::OutOfTurn => f.write_str(" (out of turn)"),
            Self::InTurn { first, last, of } if first >= last => {
                write!(f, " (frame {first} of {})", of.number())
            }
            Self::InTurn { first, last, of } => {
                write!(f, " (frames {first}-{last} of {})", of.number())
            }
        }
    }
}

/// The headline of a deed. Only those who see the doer's sheet are told when it happens.
pub fn deed(who: CharacterId, others: &[CharacterId], text: String, when: When) -> Telling {
    Telling::headline([&[who], others].concat(), format!("{text}{when}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text)
}

/// Where the Round stands. Shown as it follows `it is`.
pub struct Phase {
    part: RoundPart,
    winners: Side,
    losers: Side,
    lead: Frames,
}

impl Phase {
    pub fn of(fight: &Fight, part: RoundPart) -> Self {
        Self {
            part,
            winners: fight.winners,
            losers: fight.losers(),
            lead: Frames::whole(fight.lead_frames),
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winners, losers) = (side_name(self.winners), side_name(self.losers));
        match self.part {
            RoundPart::Lead => write!(f, "the {winners}' lead of {}", self.lead),
            RoundPart::Losers => write!(f, "the {losers}' turn"),
            RoundPart::Remainder => write!(f, "the rest of the {winners}' turn"),
            _ => f.write_str("the end of the Round"),
        }
    }
}
