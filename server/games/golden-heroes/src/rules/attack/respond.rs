//! Asking the target of a hit for their one Combat Response (GH-RESP-01).

use longbox_rules::{Decided, Offer, Refusal, Secrecy, Telling};

use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::{Decision, Table, forms};
use crate::proto::{Quality, ResponseChosen, ResponseDeferred};
use crate::rules::attack::price::Price;
use crate::rules::criticals;
use crate::rules::effects::upkeep;
use crate::rules::holds::resist;
use crate::rules::pipeline::Stage;
use crate::rules::questions::Question;
use crate::rules::surroundings::hazards;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::{self, Response};
use crate::stats::responses;

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |table, attack| {
        attack.connects() && attack.response.is_none() && may_respond(table, attack)
    },
    run: |cx, attack| {
        cx.ask(attack.target, QUESTION.topic, attack.id);
        Ok(())
    },
    asks: Some(&QUESTION),
};

pub const QUESTION: Question = Question {
    topic: "response",
    answers: &[],
    offer,
    why_not,
    answered,
};

/// GH-R03, GH-TIME-08
pub fn may_respond(table: &Table, attack: &AttackInFlight) -> bool {
    let target = table.game.character(attack.target);
    target.sheet.responds
        && !target.is_down()
        && Deed::Other
            .barred(Stats::of(table, attack.target))
            .is_none()
        && !attack.surprise
        && !is_ignored(table, attack)
}

fn is_ignored(table: &Table, attack: &AttackInFlight) -> bool {
    let target = Stats::of(table, attack.target);
    target
        .powers()
        .any(|(power, held)| (power.defence.ignores)(target, held, attack))
}

/// What a response would do and cost, or why it cannot be made.
fn terms(
    table: &Table,
    attack: &AttackInFlight,
    response: &Response,
    arguments: &[String],
) -> Decided<(String, Price)> {
    resist::allows(table, attack, response)?;
    if forms::has_quality(&attack.form, Quality::DodgeOnly)
        && !response.evades
        && response.name != response::TAKE.name
    {
        let message = format!("`{}` can only be dodged.", attack.form.name);
        return Err(forbidden("GH-RESP-01", message, response::SEE_OPTIONS));
    }
    let description = (response.consider)(table, attack, arguments)?;
    let time = (response.time)(attack) + (response.preparation)(table, attack, arguments);
    let price = Price::of(table, attack, time);
    price.check(table, attack.target)?;
    Ok((description, price))
}

fn offer(table: &Table, id: u32) -> Offer {
    let Some(attack) = table.game.attacks.get(id) else {
        return Offer::default();
    };
    let target = table.name(attack.target);
    let whose = (attack.source()).map_or("the".to_owned(), |who| format!("{}'s", table.name(who)));
    let mut offer = Offer::new(format!("{target} is hit by {whose} {}.", attack.form.name));
    // The target may have been knocked out since they were asked.
    let able = may_respond(table, &attack);
    for response in responses::of(Stats::of(table, attack.target)) {
        if let Ok((description, price)) = terms(table, &attack, response, &[])
            && (able || response.name == response::TAKE.name)
        {
            let description = format!("{description}{price}");
            offer.add_with(response.name, description, response.parameters);
        } else if able && !response.parameters.is_empty() {
            offer.allow_with(response.name, response.parameters);
        }
    }
    offer
}

fn why_not(table: &Table, id: u32, option: &str) -> Option<Refusal> {
    let (attack, wanted) = (table.game.attacks.get(id)?, responses::named(option)?);
    if responses::of(Stats::of(table, attack.target)).all(|known| known.name != option) {
        let message = format!(
            "{} has no power that allows `{option}`.",
            table.name(attack.target)
        );
        return Some(forbidden("GH-RESP-01", message, response::SEE_OPTIONS));
    }
    terms(table, &attack, wanted, &[]).err()
}

fn answered(cx: &mut Decision, id: u32, option: &str, arguments: &[String]) -> Decided {
    let (Some(attack), Some(response)) = (cx.game.attacks.get(id), responses::named(option)) else {
        return Ok(());
    };
    let (_, price) = terms(cx, &attack, response, arguments)?;
    let chosen = ResponseChosen {
        attack: id,
        response: response.name.to_owned(),
    };
    let text = format!("{} {}", cx.name(attack.target), response.does);
    cx.record(chosen, Telling::headline([attack.target], text));
    price.pay(cx, attack.target);
    if response.name != response::TAKE.name {
        upkeep::distract(cx, attack.target);
    }
    if hazards::is_escaped_by(&attack, response) {
        hazards::escape(cx, &attack);
        return Ok(());
    }
    if !criticals::is_unsettled(cx, &attack) {
        return (response.attempt)(cx, &attack, arguments);
    }
    // GH-STRIKE-05
    let deferred = ResponseDeferred {
        attack: id,
        arguments: arguments.to_vec(),
    };
    let telling =
        Telling::bookkeeping([attack.target], "the response waits for the critical table");
    cx.record(deferred, telling.seen_by(Secrecy::Sheet(attack.target)));
    Ok(())
}

/// Makes a response that waited for the critical table, if the target still can.
pub fn resume(cx: &mut Decision, id: u32) -> Decided {
    let Some(attack) = cx.game.attacks.get(id) else {
        return Ok(());
    };
    let response = attack.response.as_deref().and_then(responses::named);
    match (response, &attack.critical.deferred_response) {
        (Some(response), Some(arguments))
            if may_respond(cx, &attack) && (response.consider)(cx, &attack, arguments).is_ok() =>
        {
            (response.attempt)(cx, &attack, arguments)
        }
        _ => Ok(()),
    }
}

/// Refuses a `--respond` that the rules would not allow, while nothing has been rolled. It is
/// ignored if the target would have no choice to make.
pub fn check_answers_in_advance(cx: &Decision, id: u32) -> Decided {
    let Some(attack) = cx.game.attacks.get(id) else {
        return Ok(());
    };
    let wishes = cx.answers_in_advance(attack.target)?;
    if wishes.is_empty() {
        return Ok(());
    }
    let offer = offer(cx, id);
    if offer.options.len() < 2 || wishes.iter().any(|wish| offer.has(wish)) {
        return Ok(());
    }
    (wishes.iter().find_map(|wish| why_not(cx, id, wish))).map_or(Ok(()), Err)
}
