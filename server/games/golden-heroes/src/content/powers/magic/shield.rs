//! Magic Shield (GH-POW-spell-shield, GH-R29): a shield that turns attacks aside, or a force wall.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::sum::modifier;
use crate::model::{Checking, Decision};
use crate::proto::{Effect, ForceFieldKind, Stat};
use crate::rules::{effects, force_fields};
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-spell-shield";
const KEY: &str = "shield";
const SHIELD: &str = "mystic shield";
const STRENGTH: &str = "strength";
/// For each point of strength, each further person, and mobility.
const POINTS_EACH: i32 = 2;
const WALL: &str = "mystic wall";
pub const BROKEN_WALL: EffectKey = EffectKey::new("broken mystic wall");
const DICE: &str = "dice";
const POINTS_PER_DIE: i32 = 4;

pub const CAST: Use = Use {
    does: "casts Mystic Shield",
    targets: Targets::friends(0, 15),
    params: &[
        Param::Number {
            key: STRENGTH,
            least: 1,
            most: 15,
            default: Some(1),
        },
        Param::Word {
            key: "mobile",
            among: &["no", "yes"],
        },
    ],
    price: |_, call| Ok(SCHOOL.price(points(call))),
    perform: shield,
    range: Some(10),
    ..School::art(KEY, RULE, "Make people within 10 m harder to hit")
};

pub const CAST_WALL: Use = Use {
    does: "casts Mystic Wall",
    targets: Targets::friends(0, 20),
    range_on_a_map: Some(force_fields::RANGE),
    params: &[Param::Number {
        key: DICE,
        least: 1,
        most: 7,
        default: Some(2),
    }],
    price: wall_price,
    perform: wall,
    ..School::art(
        "mystic-wall",
        RULE,
        "Raise a force wall: 1d6 HTK for every 4 points",
    )
};

fn sheltered(call: &Call) -> Vec<CharacterId> {
    if call.targets.is_empty() {
        vec![call.who]
    } else {
        call.targets.clone()
    }
}

fn is_mobile(call: &Call) -> bool {
    call.word("mobile") == "yes"
}

fn points(call: &Call) -> i32 {
    let others = i32::try_from(sheltered(call).len() - 1).unwrap_or_default();
    POINTS_EACH * (call.number(STRENGTH) + others + i32::from(is_mobile(call)))
}

fn shield(cx: &mut Decision, call: &Call) -> Decided {
    let people = sheltered(call);
    // A mage keeps one form at a time, and their shields on one person do not add up.
    end_own(cx, call, |effect| {
        effect.name != SHIELD || people.contains(&CharacterId(effect.character))
    });
    let effect = Effect {
        modifiers: vec![modifier(
            SHIELD,
            Stat::StrikeAgainst,
            -call.number(STRENGTH),
        )],
        stationary: !is_mobile(call),
        ..arts::effect(cx, call, SHIELD, call.who, points(call))
    };
    for who in people {
        effects::start(
            cx,
            Effect {
                character: who.0,
                ..effect.clone()
            },
        );
    }
    Ok(())
}

fn wall_price(owner: Stats, call: &Call) -> Decided<Price> {
    let mut price = SCHOOL.price(POINTS_PER_DIE * call.number(DICE));
    if effects::find(owner.table, call.who, BROKEN_WALL).is_some() {
        let hint = "`status` shows when it can be raised again.";
        price.objections.push(forbidden(
            "GH-POW-force-wall",
            "The Mystic Wall is broken.",
            hint,
        ));
    }
    Ok(price)
}

fn wall(cx: &mut Decision, call: &Call) -> Decided {
    end_own(cx, call, |_| true);
    let (dice, secrecy) = (call.number(DICE), Secrecy::Sheet(call.who));
    let throw = cx.roll_seen_by(secrecy, call.who, "wall", dice.unsigned_abs(), 6)?;
    cx.remark(|_| {
        let text = format!("{throw} = {} HTK", throw.total());
        Telling::detail([call.who], "wall", text).seen_by(secrecy)
    });
    let effect = arts::effect(cx, call, WALL, call.who, POINTS_PER_DIE * dice);
    force_fields::raise_general(
        cx,
        effect,
        ForceFieldKind::Wall,
        throw.total(),
        &sheltered(call),
    );
    Ok(())
}

/// Ends those of the caster's shields and walls that `over` picks.
fn end_own(cx: &mut Checking, call: &Call, over: impl Fn(&Effect) -> bool) {
    effects::end_those(cx, |effect| {
        let of_this_spell = effect
            .casting
            .as_ref()
            .is_some_and(|casting| casting.art == KEY);
        effect.source == call.who.0 && of_this_spell && over(effect)
    });
}
