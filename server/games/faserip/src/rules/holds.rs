//! Being held, and getting free (FA-FEAT-08, FA-R14).

use longbox_rules::{CharacterId, Telling};

use crate::proto::HoldChanged;
use crate::stats::{conditions, reach};
use crate::{Checking, text};

pub fn catch(cx: &mut Checking, holder: CharacterId, captive: CharacterId) {
    let caught = HoldChanged {
        captive: captive.0,
        holder: holder.0,
    };
    cx.record(caught, |table| {
        Telling::detail([holder, captive], table.name(captive), "is held")
    });
}

pub fn free(cx: &mut Checking, captive: CharacterId) {
    let freed = HoldChanged {
        captive: captive.0,
        holder: 0,
    };
    cx.record(freed, |table| text::detail(table, captive, "is free"));
}

pub fn let_go(cx: &mut Checking, holder: CharacterId) {
    for captive in conditions::captives(cx, holder) {
        free(cx, captive);
    }
}

/// Ends each hold by or on someone who has moved, if the two are now apart (FA-R28).
pub fn end_those_out_of_reach(cx: &mut Checking, mover: CharacterId) {
    let Some(at) = cx.board.place(mover) else {
        return;
    };
    for captive in conditions::captives(cx, mover) {
        if !cx.is_in_reach(at, captive, reach::HOLD) {
            free(cx, captive);
        }
    }
    let holder = cx.game.character(mover).held_by;
    if holder.is_some_and(|holder| !cx.is_in_reach(at, holder, reach::HOLD)) {
        free(cx, mover);
    }
}

/// Nobody who is down keeps a hold.
pub fn carry_on(cx: &mut Checking) {
    for who in cx.cast.ids() {
        let holder = cx.game.character(who).held_by;
        if holder.is_some_and(|holder| !conditions::is_up(cx, holder)) {
            free(cx, who);
        }
    }
}
