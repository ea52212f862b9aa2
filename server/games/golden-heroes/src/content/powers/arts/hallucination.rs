//! Illusions, which Magic and Psi make at the same cost (GH-POW-spell-hallucinations).

use crate::content::powers::arts;
use crate::model::Table;
use crate::model::effect_key::EffectKey;
use crate::proto::Effect;
use crate::stats::hooks::uses::{Call, Param};

pub const NAME: EffectKey = EffectKey::new("hallucination");

const COSTS: [(&str, i32); 4] = [
    ("sight", 3),
    ("sound", 3),
    ("sight-and-noise", 7),
    ("both", 10),
];
/// In metres. Each further stretch of as many, or part of one, costs a point.
const RANGE: i32 = 20;

pub const SENSES: Param = Param::Word {
    key: "senses",
    among: &[COSTS[0].0, COSTS[1].0, COSTS[2].0, COSTS[3].0],
};
pub const METRES: Param = Param::Number {
    key: "metres",
    least: 0,
    most: 1000,
    default: Some(RANGE),
};

pub fn points(call: &Call) -> i32 {
    let senses = COSTS.iter().find(|(name, _)| *name == call.word("senses"));
    senses.map_or(0, |(_, points)| *points) + (call.number("metres") - 1) / RANGE
}

/// An illusion. Its maker bears it, and onlookers cannot tell it from the real thing.
pub fn effect(table: &Table, call: &Call) -> Effect {
    Effect {
        unseen: true,
        ..arts::effect(table, call, NAME.name(), call.who, points(call))
    }
}
