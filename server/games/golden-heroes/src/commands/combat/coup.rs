//! The coup de grace (GH-STRIKE-14).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use crate::forbidden;
use crate::model::character::side_of;
use crate::model::frames::Frames;
use crate::model::span::HOUR;
use crate::model::{Decision, Table};
use crate::proto::{Condition, CoupDeGrace, Effect, Hits};
use crate::rules::effects;
use crate::rules::harm::sequel;
use crate::rules::time::{clock, turn};
use crate::text::harm;

const RULE: &str = "GH-STRIKE-14";
const NAME: &str = "coup de grace";
/// The book says only that it is several.
const USUAL_HOURS: u32 = 3;
const MAX_HOURS: u32 = 24;

pub const COUP: Verb = Verb {
    name: "coup",
    takes: "ATTACKER VICTIM",
    flags: &[Flag::value(
        "hours",
        "N",
        "How long they are out, if the referee says; 3 if left out",
    )],
    summary: "Spend an Action to put someone stunned or unconscious out for hours",
    example: "coup Stalker Ironclad",
    reads: Reads::Command(|words| {
        Ok(CoupDeGrace {
            attacker: words.argument(0),
            victim: words.argument(1),
            hours: words.number("hours")?,
        }
        .into())
    }),
};

pub fn decide(cx: &mut Decision, order: &CoupDeGrace) -> Decided {
    let (attacker, victim) = (cx.character(&order.attacker)?, cx.character(&order.victim)?);
    if attacker == victim {
        return Err(Refusal::new(
            Reason::BadUsage,
            "Someone is named twice.",
            "Name the attacker, then the victim.",
        ));
    }
    if order.hours.is_some() && !cx.author().referee {
        return Err(Refusal::new(
            Reason::NotAllowed,
            "The referee says how long it lasts.",
            "Leave out --hours.",
        ));
    }
    let hours = Refusal::unless_within(
        "The hours",
        order.hours.unwrap_or(USUAL_HOURS),
        1,
        MAX_HOURS,
    )?;
    if let Some(objection) = objection(cx, victim) {
        cx.unless_forced(objection)?;
    }
    cx.appear_to(attacker, &[victim]);
    let when = turn::exert(cx, attacker, Frames::ACTION)?;
    let text = format!("{} gives {} the {NAME}", cx.name(attacker), cx.name(victim));
    let telling = Telling::headline([attacker, victim], format!("{text}{when}"));
    cx.remark(
        telling
            .seen_by(Secrecy::Sheet(attacker))
            .or_else(Secrecy::Open, text),
    );

    sequel::bring_down_to(
        cx,
        victim,
        "coup",
        "a knock-out blow",
        Hits {
            htc: 0,
            htk: i32::MAX,
        },
    );
    effects::end_those(cx, |effect| {
        effect.character == victim.0 && effect.name == NAME
    });
    let effect = Effect {
        name: NAME.to_owned(),
        character: victim.0,
        conditions: vec![Condition::OutCold.into()],
        ends_at: Some(clock::after(cx, 0).saturating_add(u64::from(hours) * HOUR)),
        ..Effect::default()
    };
    effects::start(cx, effect);
    Ok(())
}

fn objection(table: &Table, victim: CharacterId) -> Option<Refusal> {
    let character = table.game.character(victim);
    let helpless = character.is(Condition::Stunned) || character.is(Condition::Unconscious);
    (!helpless || character.is(Condition::OutCold)).then(|| {
        let message = format!(
            "{} is {}.",
            table.name(victim),
            harm::conditions(&character.conditions)
        );
        forbidden(
            RULE,
            message,
            "It is for a victim who is stunned or unconscious, and not yet out cold.",
        )
    })
}

/// The coup de grace on each foe who is open to it.
pub fn choices(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    if turn::objection(table, who, Frames::ACTION).is_some() {
        return Vec::new();
    }
    let victims = known.iter().filter(|&&victim| {
        side_of(table, victim) != side_of(table, who) && objection(table, victim).is_none()
    });
    let choice = |&victim: &CharacterId| Choice {
        command: None,
        line: line::join([COUP.name, table.name(who), table.name(victim)]),
        description: format!("Put them out for {USUAL_HOURS} hours"),
        cost: turn::with_rising(table, who, Frames::ACTION).to_string(),
    };
    victims.map(choice).collect()
}
