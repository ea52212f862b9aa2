//! Force fields, which cover several people and fall when anything gets through (FA-ARM-09, FA-ARM-10).

use longbox_rules::{CharacterId, Telling};

use crate::proto::FieldChanged;
use crate::stats::conditions;
use crate::{Checking, Table, text};

/// Puts a field over `covers`, or lets it down if that is nobody.
pub fn cover(
    cx: &mut Checking,
    owner: CharacterId,
    covers: &[CharacterId],
    tell: impl FnOnce(&Table) -> Telling,
) {
    let changed = FieldChanged {
        owner: owner.0,
        covers: covers.iter().map(|who| who.0).collect(),
        fell: false,
    };
    cx.record(changed, tell);
}

pub fn fall(cx: &mut Checking, owner: CharacterId) {
    let fallen = FieldChanged {
        owner: owner.0,
        covers: Vec::new(),
        fell: true,
    };
    cx.record(fallen, |table| {
        text::detail(table, owner, "their field falls")
    });
}

/// Nobody who is down keeps a field up.
pub fn carry_on(cx: &mut Checking) {
    for who in cx.cast.ids() {
        if cx.game.character(who).has_field_up() && !conditions::is_up(cx, who) {
            fall(cx, who);
        }
    }
}
