//! The `lead` and `lead drop` commands (GH-CAMP-14).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Refusal, Secrecy, Telling, names};

use super::hooks;
use crate::model::Decision;
use crate::proto::{HookKind, PlantLead};
use crate::rules::calendar::leads;
use crate::rules::career;
use crate::stats;
use crate::stats::status::DETECTIVE;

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
        return leads::follow(cx, number);
    };
    Refusal::unless_within("The Detective Points", minimum, 1, 30)?;
    let text = names::checked_text("lead", &order.text, names::MAX_REMARK)?;
    let mut knowing = career::team(cx);
    knowing.retain(|&who| DETECTIVE.of(stats::career::of(cx, who)) >= minimum);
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
        leads::tell(cx, who, "knows", &text);
    }
    Ok(())
}
