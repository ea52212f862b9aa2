//! Adding to the referee's lists of leads and life events, and dropping from them.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Asking, Candidate, candidate};
use longbox_rules::{Decided, GameCommand, Reason, Refusal, Scope, Secrecy, Telling, names};

use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{DropHook, HookKind, HookListed};
use crate::rules::calendar::hooks;

const MAX_HOOKS: usize = 100;

/// The number of an entry, which `entries` lists.
pub const fn number(entries: fn(&Asking) -> Option<Vec<Candidate>>) -> Arg<u32> {
    Arg::positional("number", "NUMBER", "Its number on the list")
        .suggesting_from(entries)
        .number("The number")
}

/// What is on a list, which only a referee may know.
pub fn entries(asking: &Asking, kind: HookKind) -> Option<Vec<Candidate>> {
    let table: &Table = asking.table().filter(|_| asking.viewer.is_head_referee())?;
    let texts = table.game.calendar.hooks(kind).texts.iter();
    Some(Vec::from_iter(
        texts.map(|(number, text)| candidate(number.to_string(), text)),
    ))
}

pub fn dropping(kind: HookKind, number: u32) -> Action {
    let kind = kind.into();
    DropHook { kind, number }.into()
}

/// The next entry of a list, if there is room for it.
pub fn next_entry(table: &Table, kind: HookKind, text: &str) -> Decided<HookListed> {
    let (hooks, noun) = (table.game.calendar.hooks(kind), hooks::noun(kind));
    let text = names::checked_text(&noun.to_lowercase(), text, names::MAX_REMARK)?;
    Refusal::unless_within(
        "The length of the list",
        hooks.texts.len() + 1,
        1,
        MAX_HOOKS,
    )?;
    Ok(HookListed {
        kind: kind.into(),
        number: hooks.last_number.saturating_add(1),
        text,
    })
}

pub fn list(cx: &mut Checking, entry: &HookListed) {
    cx.record(entry.clone(), |_| {
        let noun = hooks::noun(entry.kind());
        let text = format!("{noun} {}: {}", entry.number, entry.text);
        Telling::headline([], text).seen_by(Secrecy::Referee)
    });
}

impl GameCommand<GoldenHeroes> for DropHook {
    type Plan<'a> = String;

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check(&self, cx: &mut Checking) -> Decided<String> {
        let (kind, number) = (self.kind(), self.number);
        let listed = cx.game.calendar.hooks(kind).texts.get(&number);
        let listed = listed.filter(|_| kind != HookKind::Unspecified);
        listed.cloned().ok_or_else(|| {
            let message = format!("{} {number} is not on the list.", hooks::noun(kind));
            Refusal::new(Reason::UnknownChoice, message, "`review` shows what is.")
        })
    }

    fn apply(&self, text: String, cx: &mut Decision) -> Decided {
        let (kind, number) = (self.kind(), self.number);
        cx.remark(|_| {
            let text = format!("{} {number} is dropped: {text}", hooks::noun(kind));
            Telling::headline([], text).seen_by(Secrecy::Referee)
        });
        hooks::remove(cx, kind, number);
        Ok(())
    }
}
