//! Paying for a response, with Frames to come or with a free response (GH-RESP-02, GH-TIME-07).

use std::fmt;

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::{Checking, Table};
use crate::proto::{FrameAccount, FrameUse};
use crate::rules::time::slots;
use crate::stats::hooks::response::SEE_OPTIONS;
use crate::stats::time::Slots;

/// What a response costs. Shown as it follows a description: `; costs 1 frame`.
#[derive(Clone, Copy, Debug)]
pub enum Price {
    Nothing,
    FreeResponse,
    Borrowed(Frames),
}

impl Price {
    /// The price of a response to `attack` that would ordinarily take `time`.
    pub fn of(table: &Table, attack: &AttackInFlight, time: Frames) -> Self {
        match Slots::of(table, attack.target) {
            None => Self::Nothing,
            Some(_) if time == Frames::NONE => Self::Nothing,
            // GH-STRIKE-06
            Some(_) if attack.form.weapon_class > 1 || attack.is_critical() => Self::Borrowed(time),
            Some(slots) if slots.free_responses() > 0 => Self::FreeResponse,
            Some(_) => Self::Borrowed(Frames::ONE),
        }
    }

    /// Refuses a price that cannot be met, for someone who plays the character.
    pub fn check(self, table: &Table, who: CharacterId) -> Decided {
        let Some((time, credit)) = self.shortfall(table, who) else {
            return Ok(());
        };
        let name = table.name(who);
        let message =
            format!("That takes {time}, and {name} has {credit} in this Round and the next.");
        Err(Refusal::new(Reason::CannotAfford, message, SEE_OPTIONS).rule("GH-TIME-07"))
    }

    pub fn can_be_met(self, table: &Table, who: CharacterId) -> bool {
        self.shortfall(table, who).is_none()
    }

    /// The time that it takes and the time that there is, if that is too little.
    fn shortfall(self, table: &Table, who: CharacterId) -> Option<(Frames, Frames)> {
        let Self::Borrowed(time) = self else {
            return None;
        };
        Some((time, Slots::of(table, who)?.credit())).filter(|(time, credit)| time > credit)
    }

    pub fn pay(self, cx: &mut Checking, who: CharacterId) {
        let Some(slots) = Slots::of(cx, who) else {
            return;
        };
        let (free, this_round) = (slots.free_responses(), slots.this_round());
        let after = match self {
            Self::Nothing => return,
            Self::FreeResponse => FrameAccount {
                free_responses_used: slots.account.free_responses_used.saturating_add(1),
                ..slots.account
            },
            Self::Borrowed(time) => slots.less(time),
        };
        slots::record(cx, who, FrameUse::Response, after, |_| {
            let text = match self {
                Self::Borrowed(time) if time <= this_round => time.to_string(),
                Self::Borrowed(time) => {
                    format!("{time}, with {} from next Round", time - this_round)
                }
                _ => format!("a free response, leaving {}", free.saturating_sub(1)),
            };
            Telling::detail([who], "cost", text)
        });
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => Ok(()),
            Self::FreeResponse => f.write_str("; a free response"),
            Self::Borrowed(time) => write!(f, "; costs {time}"),
        }
    }
}
