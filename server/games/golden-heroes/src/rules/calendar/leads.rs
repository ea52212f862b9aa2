//! Leads, which Detective Points turn up (GH-CAMP-14).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::hooks;
use crate::model::{Checking, Decision};
use crate::proto::{HookKind, LeadFound};
use crate::rules::career;
use crate::stats;
use crate::stats::status::DETECTIVE;
use crate::stats::status::PERCENT_PER_POINT;

/// Tries every open lead once for each of some new weeks.
pub fn retry(cx: &mut Decision, weeks: u64) -> Decided {
    for _ in 0..weeks {
        for (number, text) in cx.game.calendar.hooks(HookKind::Lead).texts.clone() {
            cx.remark(|_| {
                Telling::headline([], format!("Lead {number} is still out there: {text}"))
                    .seen_by(Secrecy::Referee)
            });
            follow(cx, number)?;
        }
    }
    Ok(())
}

pub fn follow(cx: &mut Decision, number: u32) -> Decided {
    let mut finders = Vec::new();
    for who in career::whole_team(cx) {
        let needed = PERCENT_PER_POINT * DETECTIVE.of(stats::career::of(&cx.around(who), who));
        let face = cx
            .roll_seen_by(Secrecy::Referee, who, "lead", 1, 100)?
            .total();
        finders.extend((face <= needed).then_some(who));
        cx.remark(|table| {
            let verdict = if face <= needed {
                "hears of it"
            } else {
                "hears nothing"
            };
            let text = format!("{face}, needs {needed} or less: {verdict}");
            Telling::detail([who], table.name(who), text)
                .outcome(outcome(&finders))
                .seen_by(Secrecy::Referee)
        });
    }
    let text = cx
        .game
        .calendar
        .hooks(HookKind::Lead)
        .texts
        .get(&number)
        .cloned();
    if let Some(text) = text.filter(|_| !finders.is_empty()) {
        hooks::remove(cx, HookKind::Lead, number);
        for who in finders {
            tell(cx, who, "hears", &text);
        }
    }
    Ok(())
}

/// A lead's outcome, given those who have it so far.
pub fn outcome(finders: &[CharacterId]) -> &'static str {
    if finders.is_empty() {
        "failure"
    } else {
        "success"
    }
}

/// Only the hero's own player is told, and shares it or not.
pub fn tell(cx: &mut Checking, who: CharacterId, does: &str, text: &str) {
    let found = LeadFound {
        character: who.0,
        text: text.to_owned(),
    };
    cx.beside(who, |cx| {
        cx.record(found, |table| {
            Telling::headline([who], format!("{} {does}: {text}", table.name(who)))
                .seen_by(Secrecy::Player(who))
        });
    });
}
