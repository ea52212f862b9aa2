//! Spending and losing Frames (GH-R01).

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{FrameAccount, FrameUse, FramesChanged};
use crate::stats::time::Slots;

/// Takes away a character's next Frames, from later Rounds if need be. `why` follows the amount, as
/// in `1 frame already spent`. Outside a fight it does nothing.
pub fn lose(cx: &mut Decision, who: CharacterId, time: Frames, why: &str) {
    if let Some(after) = Slots::of(cx, who).map(|slots| slots.less(time)) {
        let telling = Telling::detail([who], cx.name(who), format!("{time} {why}"));
        record(cx, who, FrameUse::Loss, after, telling);
    }
}

/// Records a change to a character's account, for those who see their sheet.
pub fn record(
    cx: &mut Decision,
    who: CharacterId,
    cause: FrameUse,
    after: FrameAccount,
    telling: Telling,
) {
    let changed = FramesChanged {
        character: who.0,
        cause: cause.into(),
        before: Slots::of(cx, who).map(|slots| slots.account),
        after: Some(after),
    };
    cx.record(changed, telling.seen_by(Secrecy::Sheet(who)));
}
