//! Restraint (GH-POW-spell-restraint, GH-R28): bonds that hold until their victim breaks them.

use longbox_rules::{Decided, Refusal, Secrecy, Telling};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::Decision;
use crate::model::character::somebody;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{Effect, Stat};
use crate::rules::hero_points::trials;
use crate::rules::time::slots;
use crate::rules::{chance, effects};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{DefenceHooks, Power, StatHooks};
use crate::stats::hooks::trial::Trial;
use crate::stats::hooks::uses::{Call, Param, Price, Targets, Use};

const RULE: &str = "GH-POW-spell-restraint";
const KEY: &str = "restrained";
const BONDS: EffectKey = EffectKey::new(KEY);
const STRENGTH: &str = "strength";
/// How many of the victim's powers help them, as the referee judges it.
const USEFUL: &str = "useful";
/// Those that always do.
const USEFUL_POWERS: [&str; 2] = ["flight", "leaping"];

pub const CAST: Use = Use {
    does: "casts Restraint",
    targets: Targets::foes(1, 1),
    params: &[
        Param::Number {
            key: STRENGTH,
            least: 1,
            most: 10,
            default: Some(5),
        },
        Param::Number {
            key: USEFUL,
            least: 0,
            most: 10,
            default: Some(0),
        },
    ],
    price: |_, call| Ok(SCHOOL.price(call.number(STRENGTH))),
    claims: |call, made| call.claim(&[USEFUL], false, made),
    perform: bind,
    range: Some(20),
    ..School::art("restraint", RULE, "Bind someone within 20 m")
};

pub const RESTRAINED: Power = Power {
    bars,
    uses: &[Use {
        does: "strains against the Restraint",
        price: |victim, _| {
            Ok(Price::of(
                bonds(victim).map_or(Frames::ONE, |(_, chance)| effort(&chance)),
            ))
        },
        moves_the_body: true,
        perform: strain,
        ..Use::named("break-restraint", RULE, "Try to break out of a Restraint")
    }],
    stats: StatHooks {
        modify: |_, _, stat, sum| match stat {
            Stat::Move => sum.cap(KEY, 0),
            // GH-STRIKE-03
            Stat::StrikeAgainst => sum.add(KEY, 4),
            _ => {}
        },
        ..StatHooks::NONE
    },
    defence: DefenceHooks {
        // Its +4 is in the victim's stats, and is not added again for a flag or a hold.
        before_attack_on_owner: |_, _, plan| {
            plan.situation.restrained = true;
            plan.modifiers.retain(|found| found.name != KEY);
        },
        ..DefenceHooks::NONE
    },
    ..Power::named(KEY)
};

/// The percentage chance of breaking free.
fn escape(victim: Stats, bonds: &Effect) -> Sum {
    let mut chance = Sum::of("base", 100);
    chance.add("Strength", victim.get(Stat::Strength));
    chance.add("Restraint", -10 * effects::number(bonds, STRENGTH));
    chance.add("useful powers", 10 * effects::number(bonds, USEFUL));
    chance
}

/// The oldest Restraint on a victim, and their chance against it.
fn bonds(victim: Stats) -> Option<(u32, Sum)> {
    let (id, effect) = effects::find(victim.table, victim.who, BONDS)?;
    Some((id, escape(victim, effect)))
}

/// How long the victim is held at first, and how long each try takes.
fn effort(chance: &Sum) -> Frames {
    if chance.total() >= 70 {
        Frames::ONE
    } else {
        Frames::ACTION
    }
}

fn bind(cx: &mut Decision, call: &Call) -> Decided {
    let victim = call.target();
    let has = |key| i32::from(Stats::of(cx, victim).power(key).is_some());
    let useful = (call.number(USEFUL)).max(USEFUL_POWERS.into_iter().map(has).sum());
    let effect = Effect {
        numbers: vec![
            arts::term(STRENGTH, call.number(STRENGTH)),
            arts::term(USEFUL, useful),
        ],
        granted_powers: vec![held::held(KEY)],
        ..arts::effect(cx, call, BONDS.name(), victim, call.number(STRENGTH))
    };
    let chance = escape(Stats::of(cx, victim), &effect);
    let holds = chance.total() < 100;
    let (verdict, outcome) = if holds {
        ("it holds", "success")
    } else {
        ("no effect", "failure")
    };
    cx.remark(|_| {
        Telling::detail(
            [victim],
            "escape",
            format!("{} = {}%: {verdict}", chance.working(), chance.total()),
        )
        .seen_by(Secrecy::Sheet(victim))
        .or_else(Secrecy::Open, verdict)
        .outcome(outcome)
    });
    if holds {
        effects::start(cx, effect);
        slots::lose(cx, victim, effort(&chance), "held fast");
    }
    Ok(())
}

fn strain(cx: &mut Decision, call: &Call) -> Decided {
    let Some((id, escape)) = bonds(Stats::of(cx, call.who)) else {
        return Ok(());
    };
    let roll = chance::roll(
        cx,
        call.who,
        TRIAL.key,
        &escape,
        ["breaks free", "is still held"],
    )?;
    let caster = cx
        .game
        .effects
        .get(&id)
        .and_then(|bonds| somebody(bonds.source));
    trials::settle(cx, &TRIAL, roll.against(caster).about(id))
}

pub const TRIAL: Trial = Trial::waiting("escape", |cx, roll| {
    if roll.succeeds() {
        effects::end(cx, roll.subject);
    }
    Ok(())
});

/// It binds the body, and leaves free whatever needs none (GH-R75).
fn bars(victim: Stats, deed: Deed) -> Option<Refusal> {
    let is_straining = matches!(deed, Deed::Use(call) if call.power.key == KEY);
    (deed.moves_the_body() && !is_straining).then(|| {
        let message = format!("{} is held by a Restraint.", victim.table.name(victim.who));
        forbidden(
            RULE,
            message,
            "`use NAME break-restraint` tries to get free.",
        )
    })
}
