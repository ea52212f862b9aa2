//! Winding up what ties characters to a scene that they are leaving: holds, fields and tasks.

use longbox_rules::{CharacterId, Telling};

use super::{defence, effects, fields};
use crate::proto::HoldChanged;
use crate::text::effects::Ending;
use crate::{Checking, text};

pub fn wind_up(cx: &mut Checking, party: &[CharacterId]) {
    for &who in party {
        defence::call_off(cx, who);
        if let Some(task) = cx.game.character(who).task().cloned() {
            effects::end(cx, who, &task, Ending::LeftBehind);
        }
    }
    for who in cx.cast.ids() {
        end_hold_on(cx, who, party);
        draw_in_field(cx, who, party);
    }
}

fn end_hold_on(cx: &mut Checking, captive: CharacterId, party: &[CharacterId]) {
    let holder = cx.game.character(captive).held_by;
    if holder.is_some_and(|holder| party.contains(&holder) || party.contains(&captive)) {
        let freed = HoldChanged {
            captive: captive.0,
            holder: 0,
        };
        cx.record(freed, |table| {
            text::detail(
                table,
                captive,
                "is free, since no hold outlasts a change of scene",
            )
        });
    }
}

/// A field goes with its owner, and stops covering those from whom they are parted.
fn draw_in_field(cx: &mut Checking, owner: CharacterId, party: &[CharacterId]) {
    let covered = cx.game.character(owner).field_covers.iter();
    let is_together = |who: &CharacterId| party.contains(who) == party.contains(&owner);
    let (kept, parted): (Vec<CharacterId>, Vec<CharacterId>) =
        covered.partition(|who| is_together(who));
    if parted.is_empty() {
        return;
    }
    fields::cover(cx, owner, &kept, |_| {
        let about = [owner].into_iter().chain(kept.iter().copied());
        Telling::bookkeeping(about, "their field is drawn in")
    });
    for who in parted {
        if cx.cast.get(who).is_some() {
            cx.remark(|table| {
                text::detail(
                    table,
                    who,
                    "loses the cover of a field, whose owner is in another scene",
                )
            });
        }
    }
}
