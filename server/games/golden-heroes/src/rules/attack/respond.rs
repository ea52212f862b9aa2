//! Asking the target of a hit for their one Combat Response (GH-RESP-01).

use longbox_rules::{Decided, Offer, Refusal, Secrecy, Telling};

use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::{Checking, Decision, Table, forms};
use crate::proto::{Quality, ResponseChosen, ResponseDeferred};
use crate::rules::attack::price::Price;
use crate::rules::effects::upkeep;
use crate::rules::holds::resist;
use crate::rules::pipeline::Stage;
use crate::rules::questions::Question;
use crate::rules::surroundings::hazards;
use crate::rules::{able, criticals, touch};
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
    let target = Stats::of(table, attack.target);
    let could_return_it = || {
        touch::is_tangible(table, target.who)
            && responses::of(target).any(|response| response.returns_the_attack)
    };
    target.character.sheet.responds
        && !attack.surprise
        && able::can(table, target.who, Deed::Stir)
        && (touch::affects(table, attack) || could_return_it())
}

/// Refuses a response that the target is unable to make, or has no need of.
fn check_able(table: &Table, attack: &AttackInFlight, response: &Response) -> Decided {
    if response.name == response::TAKE.name {
        return Ok(());
    }
    able::objection(table, attack.target, response.deed).map_or(Ok(()), Err)?;
    if response.returns_the_attack || touch::affects(table, attack) {
        return Ok(());
    }
    let (name, blow) = (table.name(attack.target), &attack.form.name);
    let message = format!("{name} has nothing to fear from `{blow}`.");
    Err(forbidden("GH-R49", message, response::SEE_OPTIONS))
}

/// What a response would cost, or the rule against it. The price may be too high.
fn price(
    table: &Table,
    attack: &AttackInFlight,
    response: &Response,
    arguments: &[String],
) -> Decided<Price> {
    check_able(table, attack, response)?;
    resist::allows(table, attack, response)?;
    if forms::has_quality(&attack.form, Quality::DodgeOnly)
        && !response.evades
        && response.name != response::TAKE.name
    {
        let message = format!("`{}` can only be dodged.", attack.form.name);
        return Err(forbidden("GH-RESP-01", message, response::SEE_OPTIONS));
    }
    (response.check)(table, attack, arguments)?;
    let time = (response.time)(attack) + (response.preparation)(table, attack, arguments);
    Ok(Price::of(table, attack, time))
}

/// The price of a response that can be made and paid for, or why it cannot.
fn terms(
    table: &Table,
    attack: &AttackInFlight,
    response: &Response,
    arguments: &[String],
) -> Decided<Price> {
    let price = price(table, attack, response, arguments)?;
    price.check(table, attack.target)?;
    Ok(price)
}

/// Like [`terms`] with no arguments, where nobody will read why not.
fn price_on_offer(table: &Table, attack: &AttackInFlight, response: &Response) -> Option<Price> {
    if !(response.applies)(table, attack) {
        debug_assert!(
            (response.check)(table, attack, &[]).is_err(),
            "{}",
            response.name
        );
        return None;
    }
    let price = price(table, attack, response, &[]).ok()?;
    price.can_be_met(table, attack.target).then_some(price)
}

fn offer(table: &Table, id: u32, offer: &mut Offer) {
    let Some(attack) = table.game.attacks.get(id) else {
        return;
    };
    offer.ask(|| {
        let whose =
            (attack.source()).map_or("the".to_owned(), |who| format!("{}'s", table.name(who)));
        format!(
            "{} is hit by {whose} {}.",
            table.name(attack.target),
            attack.form.name
        )
    });
    // The target may have been knocked out since they were asked.
    let able = may_respond(table, &attack);
    for response in responses::of(Stats::of(table, attack.target)) {
        if let Some(price) = price_on_offer(table, &attack, response)
            && (able || response.name == response::TAKE.name)
        {
            offer.add_with(response.name, response.parameters, || {
                format!("{}{price}", (response.describe)(table, &attack))
            });
        } else if able
            && !response.parameters.is_empty()
            && check_able(table, &attack, response).is_ok()
        {
            offer.allow_with(response.name, response.parameters);
        }
    }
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
    let price = terms(cx, &attack, response, arguments)?;
    cx.claim(attack.target, |table, made| {
        (response.claims)(table, &attack, arguments, made)
    });
    let chosen = ResponseChosen {
        attack: id,
        response: response.name.to_owned(),
    };
    cx.record(chosen, |table| {
        let text = format!("{} {}", table.name(attack.target), response.does);
        Telling::headline([attack.target], text)
    });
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
    cx.record(deferred, |_| {
        Telling::bookkeeping([attack.target], "the response waits for the critical table")
            .seen_by(Secrecy::Sheet(attack.target))
    });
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
            if may_respond(cx, &attack) && (response.check)(cx, &attack, arguments).is_ok() =>
        {
            (response.attempt)(cx, &attack, arguments)
        }
        _ => Ok(()),
    }
}

/// Refuses a `--respond` that the rules would not allow, while nothing has been rolled. It is
/// ignored if the target would have no choice to make.
pub fn check_answers_in_advance(cx: &Checking, id: u32) -> Decided {
    let Some(attack) = cx.game.attacks.get(id) else {
        return Ok(());
    };
    let wishes = cx.answers_in_advance(attack.target)?;
    if wishes.is_empty() {
        return Ok(());
    }
    let able = may_respond(cx, &attack);
    let open = responses::of(Stats::of(cx, attack.target))
        .filter(|response| able && price_on_offer(cx, &attack, response).is_some());
    let open = Vec::from_iter(open.map(|response| response.name));
    if open.len() < 2 || wishes.iter().any(|wish| open.contains(&wish.as_str())) {
        return Ok(());
    }
    (wishes.iter().find_map(|wish| why_not(cx, id, wish))).map_or(Ok(()), Err)
}
