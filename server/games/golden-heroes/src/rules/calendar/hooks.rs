//! The referee's secret lists: leads that nobody has heard of yet, and life events to draw from.

use longbox_rules::{Secrecy, Telling};

use crate::model::Checking;
use crate::proto::{HookKind, HookRemoved};

pub fn noun(kind: HookKind) -> &'static str {
    match kind {
        HookKind::LifeEvent => "Life event",
        _ => "Lead",
    }
}

pub fn remove(cx: &mut Checking, kind: HookKind, number: u32) {
    let removed = HookRemoved {
        kind: kind.into(),
        number,
    };
    cx.record(removed, |_| {
        let text = format!("{} {number} leaves the list", noun(kind));
        Telling::bookkeeping([], text).seen_by(Secrecy::Referee)
    });
}
