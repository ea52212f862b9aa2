//! Telepathy (GH-POW-psi-telepathy): reading and sending thoughts. Either makes a mind link.

use longbox_rules::{CharacterId, Decided};

use super::{SCHOOL, willing};
use crate::content::powers::arts::School;
use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::{Checking, Decision, Table};
use crate::proto::Effect;
use crate::rules::effects;
use crate::rules::time::clock;
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Stakes;
use crate::stats::hooks::uses::{Call, Contact, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-psi-telepathy";
const KEY: &str = "telepathy";
const LINK: EffectKey = EffectKey::new("mind link");
const MESSAGE: &str = "message";
const POINTS_EACH: i32 = 2;
const MOST_WORDS: usize = 6;
/// This Round and the next.
const LINK_ROUNDS: u32 = 2;

pub const READ: Use = Use {
    does: "uses Telepathy",
    targets: Targets::foes(1, 1),
    params: &[willing::WILLING],
    unnoticed: true,
    price,
    perform,
    range: Some(20),
    contact: Contact::Unneeded,
    ..School::art(
        KEY,
        RULE,
        "Read the surface thoughts of someone within 20 m",
    )
};

pub const SEND: Use = Use {
    name: "send-thought",
    summary: "Send six words or an image to up to six people within 20 m",
    targets: Targets::friends(1, 6),
    params: &[Param::Text { key: MESSAGE }, willing::WILLING],
    ..READ
};

pub const STAKES: Stakes = Stakes {
    won: |cx, contest| {
        link(cx, CharacterId(contest.declared.attacker), contest.victim);
        Ok(())
    },
    ..Stakes::named(KEY)
};

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let minds = i32::try_from(call.targets.len()).unwrap_or_default();
    let mut price = willing::price(owner, call, POINTS_EACH * minds)?;
    if call.targets.contains(&call.who) {
        return Err(forbidden(
            RULE,
            "Telepathy is between two minds.",
            "Name someone else.",
        ));
    }
    if call.word(MESSAGE).split_whitespace().count() > MOST_WORDS {
        price.objections.push(forbidden(
            RULE,
            "That message is too long.",
            format!("Send at most {MOST_WORDS} words."),
        ));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    for target in willing::reach(cx, call, KEY) {
        link(cx, call.who, target);
    }
    Ok(())
}

fn joins(effect: &Effect, psychic: CharacterId, target: CharacterId) -> bool {
    stats::effects::is(effect, LINK) && (effect.source, effect.character) == (psychic.0, target.0)
}

pub fn is_linked(table: &Table, psychic: CharacterId, target: CharacterId) -> bool {
    table
        .game
        .effects
        .values()
        .any(|effect| joins(effect, psychic, target))
}

fn link(cx: &mut Checking, psychic: CharacterId, target: CharacterId) {
    effects::end_those(cx, |effect| joins(effect, psychic, target));
    let effect = Effect {
        source: psychic.0,
        power: SCHOOL.key.to_owned(),
        ends_at: Some(clock::after(cx, LINK_ROUNDS)),
        unseen: true,
        ..LINK.on(target)
    };
    effects::start(cx, effect);
}
