//! Enhancement (GH-POW-spell-enhancement): lends someone a power for as long as it is kept up.

use longbox_rules::{Decided, Secrecy, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::proto::{Effect, Stat, Upkeep};
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-spell-enhancement";
const KEY: &str = "enhancement";
const GIFT: &str = "gift";
/// To cast it, and again for each later Round.
const POINTS: i32 = 5;

/// Every gift but Strength, as a sheet would have it.
const POWERS: [(&str, &str); 5] = [
    ("speed", "speed:1"),
    ("invisibility", "invisibility:1:on"),
    ("flight", "flight:1"),
    ("combat", "martial-arts:2:oriental=2"),
    ("regeneration", "health:1:kind=regeneration"),
];

pub const CAST: Use = Use {
    does: "casts Enhancement",
    targets: Targets::friends(0, 1),
    params: &[Param::Word {
        key: GIFT,
        among: &[
            "strength",
            POWERS[0].0,
            POWERS[1].0,
            POWERS[2].0,
            POWERS[3].0,
            POWERS[4].0,
        ],
    }],
    price,
    perform,
    range: Some(20),
    ..School::art(KEY, RULE, "Lend Strength or a power to someone within 20 m")
};

fn name(call: &Call) -> String {
    format!("enhanced {}", call.word(GIFT))
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = SCHOOL.price(POINTS);
    if effects::find(owner.table, call.target(), EffectKey::new(&name(call))).is_some() {
        let message = format!(
            "{} has {} already.",
            owner.table.name(call.target()),
            name(call)
        );
        price.objections.push(forbidden(
            RULE,
            message,
            "Choose another `gift=`, or someone else.",
        ));
    }
    Ok(price)
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let mut effect = Effect {
        upkeep: Some(Upkeep {
            half_frames: Frames::ONE.halves(),
            cost: Some(SCHOOL.cost(arts::payable(&call.held, KEY, POINTS))),
            ..Upkeep::default()
        }),
        ..arts::effect(cx, call, &name(call), call.target(), POINTS)
    };
    if let Some((_, power)) = POWERS.iter().find(|(gift, _)| *gift == call.word(GIFT)) {
        effect.granted_powers.push(held::read(power)?);
    } else {
        let secrecy = Secrecy::Sheet(call.who);
        let throw = cx.roll_seen_by(secrecy, call.who, "Strength", 1, 6)?;
        let gain = throw.total() + 6;
        cx.remark(|_| {
            Telling::detail([call.who], "Strength", format!("{throw} + 6 = {gain}"))
                .seen_by(secrecy)
        });
        effect.modifiers.push(modifier(KEY, Stat::Strength, gain));
    }
    effects::start(cx, effect);
    Ok(())
}
