//! Getting free in one's own turn, which is the only way out of a binding (GH-RESP-12, GH-R38).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, Telling};

use crate::model::character::somebody;
use crate::model::frames::Frames;
use crate::model::holds::{parties, victim};
use crate::model::noted_roll::NotedRoll;
use crate::model::{Checking, Decision, GoldenHeroes, Table, tables};
use crate::proto::{Hold, HoldKind, ResponseResult, Stat, Struggle, StruggleRolled};
use crate::rules::attack::dodging;
use crate::rules::attack::price::Price;
use crate::rules::attack::response_roll::{Attempt, Threat};
use crate::rules::hero_points::trials;
use crate::rules::holds;
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::trial::{Course, Trial};
use crate::stats::time::When;
use crate::text::grappling;
use crate::{forbidden, stats};

pub const CHARACTER: Arg = Arg::positional("character", "NAME", "Who struggles").character();
pub const HOLDER: Arg = Arg::positional("holder", "HOLDER", "Whose hold, if not the oldest")
    .character()
    .optional();
pub const RESIST: Arg<bool> =
    Arg::switch("resist", "Break free by Strength, rather than dodge free");

pub const STRUGGLE: Verb = Verb {
    name: "struggle",
    arguments: &[CHARACTER.parameter, HOLDER.parameter],
    flags: &[RESIST.parameter],
    summary: "Spend an Action on getting out of a hold or a binding",
    example: "struggle Stalker --resist",
    reads: Reads::Command(|words| {
        let order = Struggle {
            character: words.text(&CHARACTER),
            holder: words.text(&HOLDER),
            resist: words.has(&RESIST),
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for Struggle {
    type Plan<'a> = (u32, Hold, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let holder = match self.holder.as_str() {
            "" => None,
            name => Some(cx.character(name)?),
        };
        let found = (cx.game.holds.on(who))
            .find(|(_, hold)| holder.is_none_or(|holder| hold.holder == holder.0));
        let Some((id, hold)) = found.map(|(id, hold)| (id, Hold::clone(hold))) else {
            let message = format!("{} is in no such hold.", cx.name(who));
            return Err(forbidden(
                "GH-RESP-12",
                message,
                "`status` shows who is held.",
            ));
        };
        if let Some(objection) = objection(cx, &hold, self.resist) {
            cx.unless_forced(objection)?;
        }
        Ok((id, hold, turn::act(cx, who, Deed::Handle, Frames::ACTION)?))
    }

    fn apply(&self, (id, hold, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let who = victim(&hold);
        cx.remark(|table| {
            grappling::deed(&hold, who, format!("{} struggles", table.name(who)), when)
        });
        let attempt = if self.resist {
            Attempt::Resist
        } else {
            Attempt::Dodge
        };
        let roll = attempt.roll(cx, who, &Threat::of_hold(cx, &hold))?;
        let total = roll.check.total;
        let rolled = StruggleRolled {
            hold: id,
            roll: Some(roll.check.clone()),
            resist: self.resist,
        };
        cx.record(rolled, |_| match self.resist {
            true => roll.telling(""),
            false => roll.telling(&format!(": {}", dodging::verdict(total).1)),
        });
        let (trial, steps) = match self.resist {
            true => (&STRAIN, vec![hold.points]),
            false => (
                &WRIGGLE,
                vec![dodging::GLANCES, dodging::CLOSE, dodging::CLEARS],
            ),
        };
        let noted = NotedRoll::high(who, total, steps).against(somebody(hold.holder));
        trials::settle(cx, trial, noted.about(id))
    }
}

pub const STRAIN: Trial = Trial::waiting("resist", |cx, roll| conclude(cx, roll, strain));

pub const WRIGGLE: Trial = Trial {
    key: "dodge",
    results: &[
        "a failure",
        "a glancing dodge",
        "a close call",
        "a clean escape",
    ],
    course: Course::Waits(|cx, roll| conclude(cx, roll, wriggle)),
};

/// `left` gives the hold's points after a roll's total, or `None` if the victim is out of it.
fn conclude(
    cx: &mut Decision,
    roll: &NotedRoll,
    left: fn(&mut Decision, &Hold, i32) -> Decided<Option<i32>>,
) -> Decided {
    let (who, id) = (roll.who(), roll.subject);
    let found = cx.game.holds.on(who).find(|&(found, _)| found == id);
    let Some(hold) = found.map(|(_, hold)| Hold::clone(hold)) else {
        return Ok(());
    };
    match left(cx, &hold, roll.total)? {
        None => holds::end(cx, id, |table| {
            Telling::detail(parties(&hold), table.name(who), "is free").outcome("success")
        }),
        Some(points) => {
            let kept = Hold {
                points,
                ..hold.clone()
            };
            holds::take(cx, kept, |table| {
                grappling::still_held(table, &hold, points)
            });
        }
    }
    Ok(())
}

/// The rule against one way of getting out of a hold.
pub fn objection(table: &Table, hold: &Hold, resist: bool) -> Option<Refusal> {
    let name = table.name(victim(hold));
    if resist {
        return (hold.kind() == HoldKind::Contact).then(|| {
            let message = "Strength is no help against a weapon's touch.";
            forbidden(
                "GH-POW-stunner",
                message,
                "Leave out --resist, or `move` away.",
            )
        });
    }
    let class = Stats::of(table, victim(hold)).get(Stat::DefenceClass);
    tables::DEFENCE_DODGE.at(class).is_none().then(|| {
        let message = format!("{name} cannot dodge at Defence Class {class}.");
        forbidden("GH-RESP-03", message, "Add --resist.")
    })
}

/// Only a grapple that hinders is any the weaker for a failure, and only until it is next kept up.
fn strain(_: &mut Decision, hold: &Hold, total: i32) -> Decided<Option<i32>> {
    let left = hold.points - total.max(0);
    let eases = stats::holds::hinders(hold.kind()) && hold.kind() != HoldKind::Binding;
    Ok((left > 0).then_some(if eases { left } else { hold.points }))
}

fn wriggle(cx: &mut Decision, hold: &Hold, total: i32) -> Decided<Option<i32>> {
    let who = victim(hold);
    Ok(match dodging::verdict(total).0 {
        ResponseResult::Failed => Some(hold.points),
        ResponseResult::Avoided => None,
        ResponseResult::CloseCall if gets_clear(cx, who) => None,
        _ if hold.kind() == HoldKind::Binding => {
            let slack = cx.roll(who, "slack", 1, 6)?;
            cx.remark(|_| Telling::detail([who], "slack", format!("{slack} off the binding")));
            Some(hold.points - slack.total()).filter(|&left| left > 0)
        }
        _ if stats::holds::hinders(hold.kind()) => Some(hold.points - hold.points / 2),
        _ => Some(hold.points),
    })
}

/// Whoever is struggling wants to be free, so a close call's extra Frame is paid if it can be.
fn gets_clear(cx: &mut Checking, who: CharacterId) -> bool {
    let price = Price::Borrowed(Frames::ONE);
    let affordable = price.check(cx, who).is_ok();
    if affordable {
        price.pay(cx, who);
    }
    affordable
}
