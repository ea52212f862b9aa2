//! The referee's own modifiers, which end when the referee or the clock says.

use longbox_rules::{CharacterId, Telling};

use crate::Checking;
use crate::proto::EffectEnded;

pub fn end(cx: &mut Checking, who: CharacterId, name: &str) {
    let ended = EffectEnded {
        character: who.0,
        name: name.to_owned(),
    };
    cx.record(ended, |table| {
        Telling::headline([who], format!("{}: {name} ends", table.name(who)))
    });
}
