//! Paying for a response, with Frames to come or with a free response (GH-RESP-02, GH-TIME-07).

use std::fmt;

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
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
        match (self, Slots::of(table, who)) {
            (Self::Borrowed(time), Some(slots)) if time > slots.credit() => {
                let (name, credit) = (table.name(who), slots.credit());
                let message = format!(
                    "That takes {time}, and {name} has {credit} in this Round and the next."
                );
                Err(Refusal::new(Reason::CannotAfford, message, SEE_OPTIONS).rule("GH-TIME-07"))
            }
            _ => Ok(()),
        }
    }

    pub fn pay(self, cx: &mut Decision, who: CharacterId) {
        let Some(slots) = Slots::of(cx, who) else {
            return;
        };
        let (after, text) = match self {
            Self::Nothing => return,
            Self::FreeResponse => {
                let after = FrameAccount {
                    free_responses_used: slots.account.free_responses_used.saturating_add(1),
                    ..slots.account
                };
                let left = slots.free_responses().saturating_sub(1);
                (after, format!("a free response, leaving {left}"))
            }
            Self::Borrowed(time) => match time - slots.this_round() {
                Frames::NONE => (slots.less(time), time.to_string()),
                owed => (
                    slots.less(time),
                    format!("{time}, with {owed} from next Round"),
                ),
            },
        };
        let telling = Telling::detail([who], "cost", text);
        slots::record(cx, who, FrameUse::Response, after, telling);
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
