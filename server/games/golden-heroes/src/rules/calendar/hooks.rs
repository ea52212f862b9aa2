//! The referee's secret lists: leads that nobody has heard of yet, and life events to draw from.

use longbox_rules::{Secrecy, Telling};

use crate::model::Decision;
use crate::proto::{HookKind, HookRemoved};

pub fn noun(kind: HookKind) -> &'static str {
    match kind {
        HookKind::LifeEvent => "Life event",
        _ => "Lead",
    }
}

pub fn remove(cx: &mut Decision, kind: HookKind, number: u32) {
    let telling = Telling::bookkeeping([], format!("{} {number} leaves the list", noun(kind)));
    cx.record(
        HookRemoved {
            kind: kind.into(),
            number,
        },
        telling.seen_by(Secrecy::Referee),
    );
}
