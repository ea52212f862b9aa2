//! The `life-event add` and `life-event drop` commands (GH-CAMP-04).

use longbox_rules::Decided;
use longbox_rules::language::{Reads, Verb};

use super::hooks;
use crate::model::Decision;
use crate::proto::{AddLifeEvent, HookKind};

pub const ADD: Verb = Verb {
    name: "life-event add",
    takes: "TEXT...",
    flags: &[],
    summary: "Add to the life events that `setting life-events on` draws from",
    example: "life-event add An old flame turns up",
    reads: Reads::Command(|words| {
        Ok(AddLifeEvent {
            text: words.rest(0),
        }
        .into())
    }),
};

pub const DROP: Verb = Verb {
    name: "life-event drop",
    takes: "NUMBER",
    flags: &[],
    summary: "Take a life event off the list",
    example: "life-event drop 1",
    reads: Reads::Command(|words| Ok(hooks::read_drop(words, HookKind::LifeEvent)?.into())),
};

pub fn decide_add(cx: &mut Decision, order: &AddLifeEvent) -> Decided {
    hooks::list(cx, HookKind::LifeEvent, &order.text).map(drop)
}
