//! `hero new` and `hero random`: beginning a hero (GH-GEN-01).

use longbox_rules::{Decided, Enrolment, Reason, Refusal, Telling};

use crate::forbidden;
use crate::model::character::side_name;
use crate::model::{Decision, settings};
use crate::proto::{Side, StartHero};
use crate::rules::making::Maker;

const MAX_ROLLS: i32 = 20;
const MAX_AT_ONCE: u32 = 10;

pub fn decide(cx: &mut Decision, order: &StartHero) -> Decided {
    let usual = cx.settings.number(&settings::POWER_ROLLS);
    let rolls = Refusal::unless_within(
        "The Power Rolls",
        order.rolls.unwrap_or(usual),
        1,
        MAX_ROLLS,
    )?;
    Refusal::unless_within("The count", order.count, 0, MAX_AT_ONCE)?;
    if order.count > 0 && !order.random {
        return Err(Refusal::new(
            Reason::BadUsage,
            "Only random heroes come in numbers.",
            "Leave out the count.",
        ));
    }
    let side = match order.side() {
        Side::Unspecified if order.hidden => Side::Villains,
        Side::Unspecified => Side::Heroes,
        side => side,
    };
    if side == Side::Heroes && rolls != usual {
        let message = format!("Every hero of this campaign has {usual} Power Rolls.");
        cx.unless_forced(forbidden(
            "GH-GEN-04",
            message,
            "`setting power-rolls` changes that for all.",
        ))?;
    }
    let enrolment = Enrolment {
        name: &order.name,
        side: side_name(side),
        hidden: order.hidden,
        count: order.count,
    };
    for who in cx.enrol(enrolment)? {
        if order.count > 1 {
            cx.remark(Telling::headline(
                [who],
                format!("{} is rolled up", cx.name(who)),
            ));
        }
        let mut maker = Maker::begin(cx, who, rolls)?;
        if order.random {
            maker.leave_to_chance(cx)?;
            maker.enter_play(cx)?;
        } else {
            maker.put_aside(cx);
        }
    }
    Ok(())
}
