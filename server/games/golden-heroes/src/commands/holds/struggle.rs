//! Getting free in one's own turn, which is the only way out of a binding (GH-RESP-12, GH-R38).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling};

use crate::model::character::somebody;
use crate::model::frames::Frames;
use crate::model::holds::{parties, victim};
use crate::model::{Decision, Table, tables};
use crate::proto::{Hold, HoldKind, ResponseResult, Stat, Struggle, StruggleRolled};
use crate::rules::attack::dodging;
use crate::rules::attack::price::Price;
use crate::rules::holds::{self, resist};
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::{forbidden, stats, text};

pub const STRUGGLE: Verb = Verb {
    name: "struggle",
    takes: "NAME [HOLDER]",
    flags: &[Flag::switch(
        "resist",
        "Break free by Strength, rather than dodge free",
    )],
    summary: "Spend an Action on getting out of a hold or a binding",
    example: "struggle Stalker --resist",
    reads: Reads::Command(|words| {
        let order = Struggle {
            character: words.argument(0),
            holder: words.argument(1),
            resist: words.has("resist"),
        };
        Ok(order.into())
    }),
};

pub fn decide(cx: &mut Decision, order: &Struggle) -> Decided {
    let who = cx.character(&order.character)?;
    let holder = match order.holder.as_str() {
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
    if let Some(objection) = objection(cx, &hold, order.resist) {
        cx.unless_forced(objection)?;
    }
    let when = turn::act(cx, who, Frames::ACTION)?;
    let text = format!("{} struggles", cx.name(who));
    cx.remark(holds::deed(&hold, who, text, &when));
    let left = match order.resist {
        true => strain(cx, id, &hold)?,
        false => wriggle(cx, id, &hold)?,
    };
    let Some(points) = left else {
        let telling = Telling::detail(parties(&hold), cx.name(who), "is free");
        holds::end(cx, id, telling.outcome("success"));
        return Ok(());
    };
    let plain = format!("still {}", text::holds::condition(hold.kind()));
    let felt = match stats::holds::hinders(hold.kind()) {
        true => format!("{plain}, {}", text::holds::penalties(points)),
        false => plain.clone(),
    };
    let telling = Telling::detail(parties(&hold), cx.name(who), &felt)
        .seen_by(secrecy(&hold))
        .or_else(Secrecy::Sheet(who), felt)
        .or_else(Secrecy::Open, plain)
        .outcome("failure");
    holds::take(cx, Hold { points, ..hold }, telling);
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

fn secrecy(hold: &Hold) -> Secrecy {
    Secrecy::BothSheets(somebody(hold.holder).unwrap_or(victim(hold)), victim(hold))
}

/// Resists. Returns the hold's points afterwards, or `None` if it breaks. Only a grapple that
/// hinders is any the weaker for a failure, and only until it is next kept up.
fn strain(cx: &mut Decision, id: u32, hold: &Hold) -> Decided<Option<i32>> {
    let (roll, telling) = resist::roll(cx, victim(hold))?;
    let left = hold.points - roll.total.max(0);
    let rolled = StruggleRolled {
        hold: id,
        roll: Some(roll),
        resist: true,
    };
    cx.record(rolled, telling);
    let eases = stats::holds::hinders(hold.kind()) && hold.kind() != HoldKind::Binding;
    Ok((left > 0).then_some(if eases { left } else { hold.points }))
}

/// Dodges. Returns the hold's points afterwards, or `None` if the victim is out of it.
fn wriggle(cx: &mut Decision, id: u32, hold: &Hold) -> Decided<Option<i32>> {
    let who = victim(hold);
    let face = cx.roll(who, "dodge", 1, 6)?.total().unsigned_abs();
    let own = dodging::modifiers(Stats::of(cx, who));
    let mut sum = own.clone();
    sum.add(
        "WC",
        -hold.form.as_ref().map_or(0, |form| form.weapon_class),
    );
    let roll = sum.check(face);
    let (result, verdict) = dodging::verdict(roll.total);
    let text = format!("{face}{sum} = {}: {verdict}", roll.total);
    let telling = Telling::detail(parties(hold), "dodge", text)
        .seen_by(secrecy(hold))
        .or_else(Secrecy::Sheet(who), format!("{face}{own} - ?: {verdict}"))
        .or_else(Secrecy::Open, format!("{face} + ?: {verdict}"));
    let rolled = StruggleRolled {
        hold: id,
        roll: Some(roll),
        resist: false,
    };
    cx.record(rolled, telling);
    Ok(match result {
        ResponseResult::Failed => Some(hold.points),
        ResponseResult::Avoided => None,
        ResponseResult::CloseCall if gets_clear(cx, who) => None,
        _ if hold.kind() == HoldKind::Binding => {
            let slack = cx.roll(who, "slack", 1, 6)?;
            cx.remark(Telling::detail(
                [who],
                "slack",
                format!("{slack} off the binding"),
            ));
            Some(hold.points - slack.total()).filter(|&left| left > 0)
        }
        _ if stats::holds::hinders(hold.kind()) => Some(hold.points - hold.points / 2),
        _ => Some(hold.points),
    })
}

/// Whoever is struggling wants to be free, so a close call's extra Frame is paid if it can be.
fn gets_clear(cx: &mut Decision, who: CharacterId) -> bool {
    let price = Price::Borrowed(Frames::ONE);
    let affordable = price.check(cx, who).is_ok();
    if affordable {
        price.pay(cx, who);
    }
    affordable
}
