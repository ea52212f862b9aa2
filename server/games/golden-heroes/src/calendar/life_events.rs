//! Things that befall a hero's private life (GH-CAMP-04).

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::hooks;
use crate::Decision;
use crate::proto::{AddLifeEvent, HookKind, LifeEventRolled};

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

/// Rolls a hero's d20 in secret. A 1 draws an event, which is then used up.
pub fn roll(cx: &mut Decision, who: CharacterId) -> Decided {
    let face = cx
        .roll_seen_by(Secrecy::Referee, who, "life event", 1, 20)?
        .total()
        .unsigned_abs();
    let mut listed = Vec::from_iter(cx.game.calendar.hooks(HookKind::LifeEvent).texts.clone());
    let mut text = String::new();
    if face == 1 && !listed.is_empty() {
        let place = cx.pick(
            Secrecy::Referee,
            Some(who),
            "which life event",
            listed.len(),
        )?;
        let (number, drawn) = listed.swap_remove(place);
        hooks::remove(cx, HookKind::LifeEvent, number);
        text = drawn;
    }
    let verdict = match (face, text.as_str()) {
        (1, "") => "a life event of the referee's making",
        (1, drawn) => drawn,
        _ => "no life event",
    };
    let telling = Telling::detail([who], cx.name(who), format!("d20 [{face}]: {verdict}"));
    cx.record(
        LifeEventRolled {
            character: who.0,
            face,
            text,
        },
        telling.seen_by(Secrecy::Referee),
    );
    Ok(())
}
