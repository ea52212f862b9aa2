//! Leads, which Detective Points turn up (GH-CAMP-14).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use super::hooks;
use crate::career::repute::PERCENT_PER_POINT;
use crate::career::standing::DETECTIVE;
use crate::proto::{HookKind, LeadFound, PlantLead};
use crate::{Decision, career};

pub const LEAD: Verb = Verb {
    name: "lead",
    takes: "TEXT...",
    flags: &[Flag::value(
        "minimum",
        "POINTS",
        "Roll nothing: whoever has this many Detective Points knows it",
    )],
    summary: "Put word on the street: each hero rolls in secret, now and every week until one hears it",
    example: "lead The Liquidator is in town",
    reads: Reads::Command(|words| {
        Ok(PlantLead {
            text: words.rest(0),
            minimum: words.number("minimum")?,
        }
        .into())
    }),
};

pub const DROP: Verb = Verb {
    name: "lead drop",
    takes: "NUMBER",
    flags: &[],
    summary: "Let a lead go cold",
    example: "lead drop 1",
    reads: Reads::Command(|words| Ok(hooks::read_drop(words, HookKind::Lead)?.into())),
};

pub fn decide(cx: &mut Decision, order: &PlantLead) -> Decided {
    let Some(minimum) = order.minimum else {
        let number = hooks::list(cx, HookKind::Lead, &order.text)?;
        return follow(cx, number);
    };
    Refusal::unless_within("The Detective Points", minimum, 1, 30)?;
    let text = names::checked_text("lead", &order.text, names::MAX_REMARK)?;
    let mut knowing = career::team(cx);
    knowing.retain(|&who| DETECTIVE.of(career::of(cx, who)) >= minimum);
    let heading = format!("For {minimum} Detective Points or more: {text}");
    let telling = Telling::headline([], heading).outcome(if knowing.is_empty() {
        "failure"
    } else {
        "success"
    });
    cx.remark(telling.seen_by(Secrecy::Referee));
    if knowing.is_empty() {
        cx.remark(Telling::footer([], "Nobody has that many.").seen_by(Secrecy::Referee));
    }
    for who in knowing {
        tell(cx, who, "knows", &text);
    }
    Ok(())
}

/// Tries every open lead once for each of some new weeks.
pub fn retry(cx: &mut Decision, weeks: u64) -> Decided {
    for _ in 0..weeks {
        for (number, text) in cx.game.calendar.hooks(HookKind::Lead).texts.clone() {
            let telling =
                Telling::headline([], format!("Lead {number} is still out there: {text}"));
            cx.remark(telling.seen_by(Secrecy::Referee));
            follow(cx, number)?;
        }
    }
    Ok(())
}

fn follow(cx: &mut Decision, number: u32) -> Decided {
    let mut finders = Vec::new();
    for who in career::team(cx) {
        let needed = PERCENT_PER_POINT * DETECTIVE.of(career::of(cx, who));
        let face = cx
            .roll_seen_by(Secrecy::Referee, who, "lead", 1, 100)?
            .total();
        finders.extend((face <= needed).then_some(who));
        let verdict = if face <= needed {
            "hears of it"
        } else {
            "hears nothing"
        };
        let telling = Telling::detail(
            [who],
            cx.name(who),
            format!("{face}, needs {needed} or less: {verdict}"),
        )
        .outcome(if finders.is_empty() {
            "failure"
        } else {
            "success"
        });
        cx.remark(telling.seen_by(Secrecy::Referee));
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

/// Only the hero's own player is told, and shares it or not.
fn tell(cx: &mut Decision, who: CharacterId, does: &str, text: &str) {
    let telling = Telling::headline([who], format!("{} {does}: {text}", cx.name(who)));
    let found = LeadFound {
        character: who.0,
        text: text.to_owned(),
    };
    cx.record(found, telling.seen_by(Secrecy::Player(who)));
}
