//! The referee's secret lists: leads that nobody has heard of yet, and life events to draw from.

use longbox_rules::language::Words;
use longbox_rules::{Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::Decision;
use crate::proto::{DropHook, HookKind, HookListed, HookRemoved};

const MAX_HOOKS: usize = 100;

pub fn noun(kind: HookKind) -> &'static str {
    match kind {
        HookKind::LifeEvent => "Life event",
        _ => "Lead",
    }
}

pub fn read_drop(words: &Words, kind: HookKind) -> Decided<DropHook> {
    let number = names::number("The number", &words.argument(0))?;
    Ok(DropHook {
        kind: kind.into(),
        number,
    })
}

/// Adds to a list, and gives the entry's number.
pub fn list(cx: &mut Decision, kind: HookKind, text: &str) -> Decided<u32> {
    let (hooks, noun) = (cx.game.calendar.hooks(kind), noun(kind));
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

pub fn decide_drop(cx: &mut Decision, order: &DropHook) -> Decided {
    let (kind, number) = (order.kind(), order.number);
    let listed = cx.game.calendar.hooks(kind).texts.get(&number);
    let Some(text) = listed.filter(|_| kind != HookKind::Unspecified) else {
        let message = format!("{} {number} is not on the list.", noun(kind));
        return Err(Refusal::new(
            Reason::UnknownChoice,
            message,
            "`review` shows what is.",
        ));
    };
    let text = format!("{} {number} is dropped: {text}", noun(kind));
    cx.remark(Telling::headline([], text).seen_by(Secrecy::Referee));
    remove(cx, kind, number);
    Ok(())
}
