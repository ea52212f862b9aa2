//! Being held, and getting free (FA-FEAT-08, FA-R14).

use longbox_rules::{CharacterId, Telling};

use crate::proto::HoldChanged;
use crate::stats::conditions;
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

/// Nobody who is down keeps a hold.
pub fn carry_on(cx: &mut Checking) {
    for who in cx.cast.ids() {
        let holder = cx.game.character(who).held_by;
        if holder.is_some_and(|holder| !conditions::is_up(cx, holder)) {
            free(cx, who);
        }
    }
}
