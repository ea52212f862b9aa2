//! Dodging (GH-RESP-03, GH-RESP-04).

use longbox_rules::{Decided, Offer, Secrecy, Telling};

use super::{Price, Response, SEE_OPTIONS, TAKE};
use crate::attack::AttackInFlight;
use crate::figures::Figures;
use crate::flight::Stage;
use crate::harm::{self, HarmInFlight, Reduction};
use crate::proto::{Layer, ResponseResult, ResponseRolled, ResponseSettled, Stat};
use crate::questions::Question;
use crate::sum::Sum;
use crate::surroundings::missiles;
use crate::time::Frames;
use crate::{Decision, Table, arsenal, forbidden, tables};

/// The least total for each degree of success.
const GLANCES: i32 = 2;
const CLOSE: i32 = 5;
const CLEARS: i32 = 7;

pub const DODGE: Response = Response {
    name: "dodge",
    summary: "Dodge a blow, taking as long as the attack did",
    does: "dodges",
    consider,
    time: |attack| arsenal::time(&attack.form),
    attempt,
    soften,
    ..TAKE
};

fn consider(table: &Table, attack: &AttackInFlight, _: &[String]) -> Decided<String> {
    let target = Figures::of(table, attack.target);
    let class = target.get(Stat::DefenceClass);
    if tables::DEFENCE_DODGE.at(class).is_none() {
        let name = table.name(attack.target);
        let message = format!("{name} cannot dodge at Defence Class {class}.");
        return Err(forbidden("GH-RESP-03", message, SEE_OPTIONS));
    }
    let own = modifiers(target);
    Ok(format!(
        "Roll d6{own} less the attack's WC: from 2 it only glances, and from 7 it is clear"
    ))
}

/// What a character brings to any dodge.
pub fn modifiers(dodger: Figures) -> Sum {
    dodger.sum(Stat::Dodge).plus(&dodger.sum(Stat::Response))
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let face = cx
        .roll(attack.target, "dodge", 1, 6)?
        .total()
        .unsigned_abs();
    let own = modifiers(Figures::of(cx, attack.target));
    let mut sum = own
        .clone()
        .plus(&attack.sum(Stat::Dodge))
        .plus(&attack.sum(Stat::Response));
    sum.add("WC", -attack.form.weapon_class);
    let roll = sum.check(face);
    let (result, verdict) = verdict(roll.total);
    let text = format!("{face}{sum} = {}: {verdict}", roll.total);
    let telling = Telling::detail(attack.parties(), "dodge", text)
        .seen_by(Secrecy::BothSheets(attack.attacker, attack.target))
        .or_else(
            Secrecy::Sheet(attack.target),
            format!("{face}{own} - ?: {verdict}"),
        )
        .or_else(Secrecy::Open, format!("{face} + ?: {verdict}"));
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll),
        result: result.into(),
        form: None,
        steps: ([GLANCES, CLOSE, CLEARS].into_iter())
            .map(|least| super::step(least, self::verdict(least).0))
            .collect(),
    };
    cx.record(rolled, telling);
    Ok(())
}

/// What the total of a dodge achieves.
pub fn verdict(total: i32) -> (ResponseResult, &'static str) {
    match total {
        ..GLANCES => (ResponseResult::Failed, "fails"),
        GLANCES..CLOSE => (ResponseResult::Glancing, "a glancing blow"),
        CLOSE..CLEARS => (ResponseResult::CloseCall, "a close call"),
        CLEARS.. => (ResponseResult::Avoided, "clear"),
    }
}

/// A glancing blow loses half of its total, rounded down (GH-R07), and pushes less too (GH-R11).
fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    if attack.result == ResponseResult::Glancing {
        let half = (harm.damage.htc + harm.damage.htk) / 2;
        let reduction = Reduction {
            layer: Layer::Response,
            cause: "glancing",
            working: format!("takes off {half}"),
            after: harm::less_htk_first(harm.damage, half),
            eases_push_back: true,
        };
        harm::reduce(cx, harm, reduction);
        if let Some(object) = attack
            .form
            .object
            .as_ref()
            .filter(|it| missiles::is_large(it))
        {
            let text = format!("thrown clear of the {}", object.name);
            cx.remark(Telling::detail([harm.victim], cx.name(harm.victim), text));
        }
    }
    Ok(())
}

/// On 5 or 6 the dodger chooses between a glancing blow and spending one more Frame.
pub const CLOSE_CALL: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.result == ResponseResult::CloseCall,
    run: |cx, attack| {
        cx.ask(attack.target, QUESTION.topic, attack.id);
        Ok(())
    },
    asks: Some(&QUESTION),
};

pub const QUESTION: Question = Question {
    topic: "close-call",
    answers: &[
        (CLEAR, "After a close dodge, get clear for 1 more Frame"),
        (GLANCE, "After a close dodge, accept a glancing blow"),
    ],
    offer: offer_close_call,
    why_not: |_, _, _| None,
    answered: settle_close_call,
};

const CLEAR: &str = "clear";
const GLANCE: &str = "glance";
const ONE_MORE_FRAME: Price = Price::Borrowed(Frames::ONE);

fn offer_close_call(table: &Table, id: u32) -> Offer {
    let Some(attack) = table.game.attacks.get(id) else {
        return Offer::default();
    };
    let who = attack.target;
    let mut offer = Offer::new(format!("{} is almost clear.", table.name(who)));
    if ONE_MORE_FRAME.check(table, who).is_ok() && !table.game.character(who).is_down() {
        offer.add(CLEAR, format!("Take no damage{ONE_MORE_FRAME}"));
    }
    offer.add(GLANCE, "Take half of the damage");
    offer
}

fn settle_close_call(cx: &mut Decision, id: u32, option: &str, _: &[String]) -> Decided {
    let Some(who) = cx.game.attacks.get(id).map(|attack| attack.target) else {
        return Ok(());
    };
    let (result, price, does) = match option {
        CLEAR => (ResponseResult::Avoided, ONE_MORE_FRAME, "gets clear"),
        _ => (
            ResponseResult::Glancing,
            Price::Nothing,
            "takes a glancing blow",
        ),
    };
    let settled = ResponseSettled {
        attack: id,
        result: result.into(),
    };
    cx.record(
        settled,
        Telling::headline([who], format!("{} {does}", cx.name(who))),
    );
    price.pay(cx, who);
    Ok(())
}
