//! Hallucinations (GH-POW-spell-hallucinations): an illusion that stays until it is dispelled, and
//! moves only while its caster concentrates.

use longbox_rules::Decided;

use super::SCHOOL;
use crate::content::powers::arts::{School, hallucination};
use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::Effect;
use crate::rules::effects;
use crate::stats::hooks::uses::{Call, Param, Price, Use};

const RULE: &str = "GH-POW-spell-hallucinations";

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
    price: |owner, call| match effects::find(owner.table, call.who, hallucination::NAME) {
        Some(_) => Ok(Price::of(Frames::NONE)),
        None => Err(forbidden(
            RULE,
            "There is no illusion to move.",
            "Cast `hallucinations` first.",
        )),
    },
    perform: animate,
    ..School::art(
        "animate",
        RULE,
        "Move your illusion, and do nothing else meanwhile",
    )
};

/// Concentration is part of the illusion's casting, so a dispel ends both.
fn animate(cx: &mut Decision, call: &Call) -> Decided {
    if let Some((_, illusion)) = effects::find(cx, call.who, hallucination::NAME) {
        let name = hallucination::CONCENTRATING.key.to_owned();
        let effect = hallucination::concentrated(Effect {
            name,
            ..illusion.clone()
        });
        effects::start(cx, effect);
    }
    Ok(())
}
