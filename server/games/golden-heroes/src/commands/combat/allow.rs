//! The `allow` command (GH-RESP-16).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Telling};

use crate::content::responses::allowed;
use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{AllowResponse, Allowance, Effect, ExtraResponseRolled};
use crate::rules::attack::price::Price;
use crate::rules::effects;
use crate::rules::time::{clock, turn};
use crate::stats::derive::Stats;

const LEAVE: &str = "response allowed";

#[rustfmt::skip]
pub const ALLOW: Verb = Verb {
    name: "allow",
    takes: "NAME [WHAT...]",
    flags: &[
        Flag::value("bonus", "N", "How well a refined power suits, from 1 to 3; 2 if left out"),
        Flag::value("dc", "N", "It is improvised, and is a grab at this Defence Class"),
        Flag::value("frames", "N", "What it costs; 2 if left out"),
        Flag::switch("glancing", "Success only makes the blow a glancing one"),
        Flag::switch("now", "It answers no attack, and is rolled at once"),
    ],
    summary: "Let someone respond once this Round with a refined power, or by improvising",
    example: "allow Stalker ducks behind the pillar --dc 8",
    reads: Reads::Command(|words| {
        let order = AllowResponse {
            character: words.argument(0),
            what: words.rest(1),
            defence_class: words.number("dc")?,
            bonus: words.number("bonus")?,
            frames: words.number("frames")?,
            glancing: words.has("glancing"),
            now: words.has("now"),
        };
        Ok(order.into())
    }),
};

pub fn decide(cx: &mut Decision, order: &AllowResponse) -> Decided {
    let who = cx.character(&order.character)?;
    let allowance = allowed::allowance(Stats::of(cx, who), order)?;
    if !cx.game.character(who).sheet.responds {
        let message = format!("{} makes no Combat Responses.", cx.name(who));
        cx.unless_forced(forbidden(
            "GH-RESP-01",
            message,
            "`set NAME responds yes` changes that.",
        ))?;
    }
    if order.now {
        return respond_now(cx, who, allowance);
    }
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.allowance.is_some()
    });
    let leave = Effect {
        name: LEAVE.to_owned(),
        character: who.0,
        allowance: Some(allowance),
        ends_at: Some(clock::after(cx, 1)),
        unseen: true,
        ..Effect::default()
    };
    effects::start(cx, leave);
    Ok(())
}

/// An extra response, such as catching a ledge after a push-back.
fn respond_now(cx: &mut Decision, who: CharacterId, allowance: Allowance) -> Decided {
    let price = Price::Borrowed(Frames::from_halves(allowance.half_frames));
    if let Some(objection) = turn::helpless(cx, who).or_else(|| price.check(cx, who).err()) {
        cx.unless_forced(objection)?;
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} responds: {}", cx.name(who), allowance.what),
    ));
    price.pay(cx, who);
    let (check, succeeded, telling) = allowed::roll(cx, [who, who], &allowance, &Sum::default())?;
    cx.record(
        ExtraResponseRolled {
            character: who.0,
            allowance: Some(allowance),
            roll: Some(check),
            succeeded,
        },
        telling,
    );
    Ok(())
}
