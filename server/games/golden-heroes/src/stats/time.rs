//! A character's Frames within the Round (GH-R01).

use longbox_rules::CharacterId;

use crate::model::Table;
use crate::model::character::side_of;
use crate::model::fight::{Fight, part_after};
use crate::model::frames::Frames;
use crate::proto::{FrameAccount, RoundPart, Stat};
use crate::stats::derive::Stats;

/// Responses to weak attacks that cost nothing, in each Round (GH-RESP-02).
pub const FREE_RESPONSES: u32 = 4;

/// When in a turn something happens. Shown as it follows a headline: ` (frame 1 of 3)`.
#[derive(Clone, Copy, Debug)]
pub enum When {
    /// There is no fight, and nothing to say.
    Untimed,
    OutOfTurn,
    InTurn {
        first: u32,
        last: u32,
        of: Frames,
    },
}

/// Where one character stands in the Round.
#[derive(Clone, Copy)]
pub struct Slots<'a> {
    fight: &'a Fight,
    won_initiative: bool,
    passed: bool,
    /// Their Frames per Round (GH-TIME-01).
    allowance: Frames,
    pub account: FrameAccount,
}

impl<'a> Slots<'a> {
    /// `None` outside a fight, where time is not counted.
    pub fn of(table: &'a Table, who: CharacterId) -> Option<Self> {
        let fight = table.game.fight.as_ref()?;
        let frames = Stats::of(table, who).get(Stat::Frames);
        Some(Self {
            fight,
            won_initiative: side_of(table, who) == fight.winners,
            passed: fight.passed.contains(&who),
            allowance: Frames::whole(frames.unsigned_abs()),
            account: fight.accounts.get(&who).copied().unwrap_or_default(),
        })
    }

    /// Whether it is their side's turn.
    pub fn side_is_acting(self) -> bool {
        self.turn_ends(self.fight.part) > Frames::NONE
    }

    /// What they can act in before the turn changes sides.
    pub fn this_turn(self) -> Frames {
        self.in_part(self.fight.part)
    }

    /// What they can act in during `part`, which is the present one or a later one.
    pub fn in_part(self, part: RoundPart) -> Frames {
        if self.passed && part == self.fight.part {
            return Frames::NONE;
        }
        self.turn_ends(part) - self.gone().max(self.lapsed_before(part))
    }

    pub fn this_round(self) -> Frames {
        Frames::ROUND - self.gone()
    }

    pub fn owed(self) -> Frames {
        Frames::from_halves(self.account.half_frames_owed)
    }

    /// The most that a response can cost: the rest of this Round and all of the next (GH-TIME-07).
    pub fn credit(self) -> Frames {
        self.this_round() + self.allowance - self.owed()
    }

    pub fn free_responses(self) -> u32 {
        FREE_RESPONSES.saturating_sub(self.account.free_responses_used)
    }

    /// Whether passing now would hold an odd Frame for later (GH-TIME-03).
    pub fn can_hold(self) -> bool {
        self.fight.part == RoundPart::Lead
            && self.this_turn() > Frames::NONE
            && self.lead() != self.lead().whole_actions()
    }

    /// Which slots something of this length would fill, if it came next.
    pub fn next(self, time: Frames) -> When {
        if time > self.this_turn() {
            return When::OutOfTurn;
        }
        When::InTurn {
            first: self.gone().halves() / 2 + 1,
            last: (self.gone() + time).halves().div_ceil(2),
            of: self.turn_ends(self.fight.part),
        }
    }

    /// Their account once `time` is taken from it. What this Round cannot cover is owed.
    pub fn less(self, time: Frames) -> FrameAccount {
        FrameAccount {
            half_frames_gone: (self.gone() + time).min(Frames::ROUND).halves(),
            half_frames_owed: (self.owed() + (time - self.this_round())).halves(),
            ..self.account
        }
    }

    /// How far through the slots they are.
    fn gone(self) -> Frames {
        let part = self.fight.part;
        let lapsed = self.lapsed_before(if self.passed { part_after(part) } else { part });
        Frames::from_halves(self.account.half_frames_gone)
            .max(Frames::ROUND - self.allowance)
            .max(lapsed)
    }

    /// The slots that are past, used or not, when `part` begins. The odd Frame of a lead is not
    /// among them, which is how it comes to be held (GH-TIME-03).
    fn lapsed_before(self, part: RoundPart) -> Frames {
        match (part, self.won_initiative) {
            (RoundPart::Lead, _) | (RoundPart::Losers, false) => Frames::NONE,
            (RoundPart::Losers | RoundPart::Remainder, true) => self.lead().whole_actions(),
            _ => Frames::ROUND,
        }
    }

    /// The last slot of their side's turn in `part`; none if it is not their side's.
    fn turn_ends(self, part: RoundPart) -> Frames {
        match (part, self.won_initiative) {
            (RoundPart::Lead, true) => self.lead(),
            (RoundPart::Losers, false) | (RoundPart::Remainder, true) => Frames::ROUND,
            _ => Frames::NONE,
        }
    }

    fn lead(self) -> Frames {
        Frames::whole(self.fight.lead_frames)
    }
}
