//! The `life-event add` and `life-event drop` commands (GH-CAMP-04).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Scope};

use super::hooks;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{AddLifeEvent, HookKind, HookListed};

const TEXT: Arg = Arg::positional("text", "TEXT", "What befalls the hero").phrase();
const NUMBER: Arg<u32> = hooks::number(|asking| hooks::entries(asking, HookKind::LifeEvent));

pub const ADD: Verb = Verb {
    name: "life-event add",
    arguments: &[TEXT.parameter],
    flags: &[],
    summary: "Add to the life events that `setting life-events on` draws from",
    example: "life-event add An old flame turns up",
    reads: Reads::Command(|words| {
        let text = words.text(&TEXT);
        Ok(AddLifeEvent { text }.into())
    }),
};

pub const DROP: Verb = Verb {
    name: "life-event drop",
    arguments: &[NUMBER.parameter],
    flags: &[],
    summary: "Take a life event off the list",
    example: "life-event drop 1",
    reads: Reads::Command(|words| Ok(hooks::dropping(HookKind::LifeEvent, words.value(&NUMBER)?))),
};

impl GameCommand<GoldenHeroes> for AddLifeEvent {
    type Plan<'a> = HookListed;

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check(&self, cx: &mut Checking) -> Decided<HookListed> {
        hooks::next_entry(cx, HookKind::LifeEvent, &self.text)
    }

    fn apply(&self, entry: HookListed, cx: &mut Decision) -> Decided {
        hooks::list(cx, &entry);
        Ok(())
    }
}
