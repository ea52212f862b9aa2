//! Dropping a lead or a life event from the referee's lists.

use longbox_rules::language::Words;
use longbox_rules::{Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::model::Decision;
use crate::proto::{DropHook, HookKind, HookListed};
use crate::rules::calendar::hooks;

const MAX_HOOKS: usize = 100;

pub fn read_drop(words: &Words, kind: HookKind) -> Decided<DropHook> {
    let number = names::number("The number", &words.argument(0))?;
    Ok(DropHook {
        kind: kind.into(),
        number,
    })
}

/// Adds to a list, and gives the entry's number.
pub fn list(cx: &mut Decision, kind: HookKind, text: &str) -> Decided<u32> {
    let (hooks, noun) = (cx.game.calendar.hooks(kind), hooks::noun(kind));
    let text = names::checked_text(&noun.to_lowercase(), text, names::MAX_REMARK)?;
    Refusal::unless_within(
        "The length of the list",
        hooks.texts.len() + 1,
        1,
        MAX_HOOKS,
    )?;
    let number = hooks.last_number.saturating_add(1);
    let telling =
        Telling::headline([], format!("{noun} {number}: {text}")).seen_by(Secrecy::Referee);
    cx.record(
        HookListed {
            kind: kind.into(),
            number,
            text,
        },
        telling,
    );
    Ok(number)
}

pub fn decide_drop(cx: &mut Decision, order: &DropHook) -> Decided {
    let (kind, number) = (order.kind(), order.number);
    let listed = cx.game.calendar.hooks(kind).texts.get(&number);
    let Some(text) = listed.filter(|_| kind != HookKind::Unspecified) else {
        let message = format!("{} {number} is not on the list.", hooks::noun(kind));
        return Err(Refusal::new(
            Reason::UnknownChoice,
            message,
            "`review` shows what is.",
        ));
    };
    let text = format!("{} {number} is dropped: {text}", hooks::noun(kind));
    cx.remark(Telling::headline([], text).seen_by(Secrecy::Referee));
    hooks::remove(cx, kind, number);
    Ok(())
}
