//! `hero new` and `hero random`: beginning a hero (GH-GEN-01).

use longbox_rules::{
    CharacterId, Decided, Enrolment, GameCommand, Issuer, Reason, Refusal, Telling,
};

use super::args::{COUNT, MAX_AT_ONCE, ROLLS};
use crate::forbidden;
use crate::model::character::side_name;
use crate::model::{Checking, Decision, GoldenHeroes, settings};
use crate::proto::{Side, StartHero};
use crate::rules::making::Maker;

pub struct Begun {
    enrolled: Vec<CharacterId>,
    rolls: i32,
}

impl GameCommand<GoldenHeroes> for StartHero {
    type Plan<'a> = Begun;

    fn issuer(&self) -> Issuer<'_> {
        match self.random {
            true => Issuer::Referee,
            false => Issuer::AnyPlayer,
        }
    }

    fn check(&self, cx: &mut Checking) -> Decided<Begun> {
        let usual = cx.settings.number(&settings::POWER_ROLLS);
        let rolls = ROLLS.checked(self.rolls.unwrap_or(usual))?;
        // A count of 0 is one hero with no number.
        Refusal::unless_within("The count", self.count, 0, MAX_AT_ONCE)
            .map_err(|refusal| COUNT.blame(refusal))?;
        if self.count > 0 && !self.random {
            return Err(Refusal::new(
                Reason::BadUsage,
                "Only random heroes come in numbers.",
                "Leave out the count.",
            ));
        }
        let side = match self.side() {
            Side::Unspecified if self.hidden => Side::Villains,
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
            name: &self.name,
            side: side_name(side),
            hidden: self.hidden,
            count: self.count,
        };
        let is_plain = side == Side::Heroes && !self.hidden;
        let enrolled = cx.enrol_draft(enrolment, is_plain)?;
        Ok(Begun { enrolled, rolls })
    }

    fn apply(&self, plan: Begun, cx: &mut Decision) -> Decided {
        for who in plan.enrolled {
            if self.count > 1 {
                cx.remark(|table| {
                    Telling::headline([who], format!("{} is rolled up", table.name(who)))
                });
            }
            let mut maker = Maker::begin(cx, who, plan.rolls)?;
            if self.random {
                maker.leave_to_chance(cx)?;
                maker.enter_play(cx)?;
            } else {
                maker.put_aside(cx);
            }
        }
        Ok(())
    }
}
