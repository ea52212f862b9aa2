//! What the total of a dodge achieves, and the close call (GH-RESP-03, GH-RESP-04).

use longbox_rules::{Decided, Offer, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{ResponseResult, ResponseSettled};
use crate::rules::able;
use crate::rules::attack::price::Price;
use crate::rules::pipeline::Stage;
use crate::rules::questions::Question;
use crate::stats::hooks::bars::Deed;

/// The least total for each degree of success.
pub const GLANCES: i32 = 2;
pub const CLOSE: i32 = 5;
pub const CLEARS: i32 = 7;

/// What the total of a dodge achieves.
pub fn verdict(total: i32) -> (ResponseResult, &'static str) {
    match total {
        ..GLANCES => (ResponseResult::Failed, "fails"),
        GLANCES..CLOSE => (ResponseResult::Glancing, "a glancing blow"),
        CLOSE..CLEARS => (ResponseResult::CloseCall, "a close call"),
        CLEARS.. => (ResponseResult::Avoided, "clear"),
    }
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

fn offer_close_call(table: &Table, id: u32, offer: &mut Offer) {
    let Some(who) = table.game.attacks.get(id).map(|attack| attack.target) else {
        return;
    };
    offer.ask(|| format!("{} is almost clear.", table.name(who)));
    if ONE_MORE_FRAME.can_be_met(table, who) && able::can(table, who, Deed::Stir) {
        offer.add(CLEAR, || format!("Take no damage{ONE_MORE_FRAME}"));
    }
    offer.add(GLANCE, || "Take half of the damage");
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
    cx.record(settled, |table| {
        Telling::headline([who], format!("{} {does}", table.name(who)))
    });
    price.pay(cx, who);
    Ok(())
}
