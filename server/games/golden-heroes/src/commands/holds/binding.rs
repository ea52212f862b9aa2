//! Ropes and chains: a hypothetical grapple that nobody has to keep up (GH-ENV-04).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Refusal, Secrecy, Telling};

use crate::model::sum::Sum;
use crate::model::{Decision, tables};
use crate::proto::{AttackForm, Bind, Hold, HoldKind, Unbind};
use crate::rules::holds;
use crate::{forbidden, text};

/// The Strength of even the flimsiest binding.
const KNOTS: i32 = 15;

#[rustfmt::skip]
pub const BIND: Verb = Verb {
    name: "bind",
    takes: "NAME...",
    flags: &[
        Flag::value("htk", "N", "The HTK that destroys one link or strand; 1 if left out"),
        Flag::value("dc", "N", "The Defence Class of the material; 6 if left out"),
        Flag::value("times", "N", "Multiply the material's strength, for many turns of it"),
        Flag::switch("superpowered", "Tied by someone with superpowers: WC 2, not 0"),
    ],
    summary: "Tie someone up, in place of any binding they are in",
    example: "bind Stalker --htk 2 --dc 5 --times 3 --superpowered",
    reads: Reads::Command(|words| {
        let order = Bind {
            character: words.rest(0),
            htk: words.number("htk")?,
            defence_class: words.number("dc")?,
            times: words.number("times")?,
            superpowered: words.has("superpowered"),
        };
        Ok(order.into())
    }),
};

pub const UNBIND: Verb = Verb {
    name: "unbind",
    takes: "NAME...",
    flags: &[],
    summary: "Free someone from every binding and hold, as when a rope or a whip is cut",
    example: "unbind Stalker",
    reads: Reads::Command(|words| {
        let character = words.rest(0);
        Ok(Unbind { character }.into())
    }),
};

pub fn decide_bind(cx: &mut Decision, order: &Bind) -> Decided {
    let who = cx.character(&order.character)?;
    let htk = Refusal::unless_within("The HTK", order.htk.unwrap_or(1), 1, 999)?;
    let class = order.defence_class.unwrap_or(6);
    let class = Refusal::unless_within("The Defence Class", class, 1, 12)?;
    let times = Refusal::unless_within("The multiple", order.times.unwrap_or(1), 1, 99)?;
    cx.remark(Telling::headline(
        [who],
        format!("{} is tied up", cx.name(who)),
    ));

    let divider = tables::DEFENCE_HTK_DIVIDER.at(class).max(1);
    let mut sum = Sum::of("knots", KNOTS);
    let material = format!("material ({htk} HTK × divider {divider} × {times})");
    sum.add(material, htk * divider * times);
    let throw = cx.roll(None, "binding", 1, 6)?;
    let points = throw.total() + sum.total();
    let form = AttackForm {
        name: "binding".to_owned(),
        weapon_class: if order.superpowered { 2 } else { 0 },
        ..AttackForm::default()
    };
    let hold = Hold {
        victim: who.0,
        kind: HoldKind::Binding.into(),
        points,
        form: Some(form),
        ..Hold::default()
    };
    let text = format!("{throw}{sum} = {}", text::holds::penalties(points));
    let telling = Telling::detail([who], "binding", text).seen_by(Secrecy::Sheet(who));
    holds::take(cx, hold, telling);
    Ok(())
}

pub fn decide_unbind(cx: &mut Decision, order: &Unbind) -> Decided {
    let who = cx.character(&order.character)?;
    if cx.game.holds.on(who).next().is_none() {
        let message = format!("{} is neither bound nor held.", cx.name(who));
        return Err(forbidden("GH-ENV-04", message, "`status` shows who is."));
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} is freed", cx.name(who)),
    ));
    holds::end_those(cx, |_, hold| hold.victim == who.0);
    Ok(())
}
