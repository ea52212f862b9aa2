//! Hallucinations (GH-POW-spell-hallucinations): an illusion that stays until it is dispelled, and
//! moves only while its caster concentrates.

use longbox_rules::{CharacterId, Decided};

use super::SCHOOL;
use crate::content::powers::arts::{School, hallucination};
use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::Effect;
use crate::rules::effects::{self, upkeep};
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Param, Price, Use};

const RULE: &str = "GH-POW-spell-hallucinations";
const CONCENTRATING: EffectKey = EffectKey::new("concentrating");

pub const CAST: Use = Use {
    does: "casts a spell",
    params: &[
        hallucination::SENSES,
        hallucination::METRES,
        Param::Word {
            key: "moving",
            among: &["no", "yes"],
        },
    ],
    price: |_, call| Ok(SCHOOL.price(hallucination::points(call))),
    perform: |cx, call| {
        let illusion = hallucination::effect(cx, call);
        effects::start(cx, illusion);
        if call.word("moving") == "yes" {
            animate(cx, call)
        } else {
            Ok(())
        }
    },
    ..School::art("hallucinations", RULE, "Make an illusion")
};

pub const ANIMATE: Use = Use {
    unnoticed: true,
    price: price_animation,
    perform: animate,
    ..School::art(
        "animate",
        RULE,
        "Move your illusion, for as long as you do nothing else",
    )
};

/// The latest that a mage has cast.
fn illusion(table: &Table, mage: CharacterId) -> Option<&Effect> {
    stats::effects::on(table, Some(mage))
        .filter(|effect| stats::effects::is(effect, hallucination::NAME))
        .filter(|effect| effect.power == SCHOOL.key)
        .last()
}

fn price_animation(mage: Stats, _: &Call) -> Decided<Price> {
    if illusion(mage.table, mage.who).is_none() {
        let hint = "Cast `hallucinations` first.";
        return Err(forbidden(RULE, "There is no illusion to move.", hint));
    }
    if effects::find(mage.table, mage.who, CONCENTRATING).is_some() {
        let hint = "`drop NAME concentrating` stills it.";
        return Err(forbidden(RULE, "The illusion is moving already.", hint));
    }
    Ok(Price::of(Frames::NONE))
}

/// Concentration is part of the illusion's casting, so a dispel ends both.
fn animate(cx: &mut Decision, call: &Call) -> Decided {
    upkeep::distract(cx, call.who);
    if let Some(illusion) = illusion(cx, call.who) {
        let effect = Effect {
            name: CONCENTRATING.to_string(),
            ..illusion.clone()
        };
        effects::start(cx, upkeep::concentrated(effect));
    }
    Ok(())
}
