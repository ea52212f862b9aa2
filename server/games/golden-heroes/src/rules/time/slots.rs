//! Spending and losing Frames (GH-R01).

use std::fmt::Display;

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::frames::Frames;
use crate::model::{Checking, Table};
use crate::proto::{FrameAccount, FrameUse, FramesChanged};
use crate::stats::time::Slots;

/// Takes away a character's next Frames, from later Rounds if need be. `why` follows the amount, as
/// in `1 frame already spent`. Outside a fight it does nothing.
pub fn lose(cx: &mut Checking, who: CharacterId, time: Frames, why: impl Display) {
    if let Some(after) = Slots::of(cx, who).map(|slots| slots.less(time)) {
        record(cx, who, FrameUse::Loss, after, |table| {
            Telling::detail([who], table.name(who), format!("{time} {why}"))
        });
    }
}

/// Records a change to a character's account, for those who see their sheet.
pub fn record(
    cx: &mut Checking,
    who: CharacterId,
    cause: FrameUse,
    after: FrameAccount,
    tell: impl FnOnce(&Table) -> Telling,
) {
    let changed = FramesChanged {
        character: who.0,
        cause: cause.into(),
        before: Slots::of(cx, who).map(|slots| slots.account),
        after: Some(after),
    };
    cx.record(changed, |table| tell(table).seen_by(Secrecy::Sheet(who)));
}
