//! Health (GH-POW-health): one kind of unnatural good health for each Grade.

use longbox_rules::{Decided, names};

use crate::forbidden;
use crate::model::Decision;
use crate::model::energy;
use crate::model::frames::Frames;
use crate::model::span::HOUR;
use crate::proto::HeldPower;
use crate::rules::recovery::rest;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{DefenceHooks, Detail, OPEN_ENDED, Power, SheetHooks, TimeHooks};
use crate::stats::hooks::touch::{Proof, Touch};
use crate::stats::hooks::uses::{Call, Price, Use};
use crate::stats::recovery::{self, Pace};

const KEY: &str = "health";
const RULE: &str = "GH-POW-health";
const KIND: &str = "kind";
const FAST_RECOVERY: &str = "fast-recovery";
const REGENERATION: &str = "regeneration";

/// Each kind, with the types of harm that it makes harmless.
const KINDS: [(&str, &[&str]); 5] = [
    (FAST_RECOVERY, &[]),
    (REGENERATION, &[]),
    ("disease-immunity", &["disease", "radiation"]),
    ("toxin-immunity", &["poison", "toxin"]),
    ("environmental-survival", &[]),
];

/// The environments that are survived, each named as the type of harm that it does.
const ENVIRONMENT: &str = "environment";

const ACTIONS_IN_A_ROUND: u64 = 2;

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    uses: &[REST],
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: KIND,
                most: OPEN_ENDED as usize,
            },
            Detail::Choice {
                key: ENVIRONMENT,
                most: OPEN_ENDED as usize,
            },
        ],
        check,
        asks: &[
            Ask::each_grade(KIND, &[]).among(|_, _| KINDS.map(|(kind, _)| kind).to_vec()),
            Ask {
                needs: survivals,
                ..Ask::one(ENVIRONMENT, &["vacuum", "water", "heat", "cold"]).open()
            },
        ],
        ..SheetHooks::NONE
    },
    defence: DefenceHooks {
        proof,
        ..DefenceHooks::NONE
    },
    time: TimeHooks {
        before_recovery: quicken,
        ..TimeHooks::NONE
    },
    ..Power::named(KEY)
};

/// For a Round that is only partly idle. A wholly idle one needs no command.
const REST: Use = Use {
    does: "rests",
    unnoticed: true,
    known: |_, held, _| has(held, FAST_RECOVERY) || has(held, REGENERATION),
    price: price_rest,
    perform: rest_for_an_action,
    ..Use::named("rest", RULE, "Rest for one Action, and recover at once")
};

fn has(held: &HeldPower, kind: &str) -> bool {
    held::choices(held, KIND).any(|chosen| chosen == kind)
}

fn survivals(held: &HeldPower) -> usize {
    held::choices(held, KIND)
        .filter(|&kind| kind == "environmental-survival")
        .count()
}

fn check(held: &HeldPower) -> Decided {
    for kind in held::choices(held, KIND) {
        names::choose("kind of Health", kind, KINDS).map_err(|no| no.rule(RULE))?;
    }
    let unlisted = held::choices(held, ENVIRONMENT)
        .count()
        .saturating_sub(survivals(held));
    if held::choices(held, KIND).count() + unlisted > held.grade as usize {
        let message = "Health gives one kind, or one environment, for each Grade.";
        return Err(forbidden(
            RULE,
            message,
            "Raise the Grade, or leave one out.",
        ));
    }
    Ok(())
}

fn quicken(held: &HeldPower, pace: &mut Pace) {
    if has(held, FAST_RECOVERY) {
        pace.htc_rolls = ACTIONS_IN_A_ROUND;
        pace.htk_every = HOUR / 2;
    }
    if has(held, REGENERATION) {
        pace.regeneration = ACTIONS_IN_A_ROUND;
    }
}

fn price_rest(owner: Stats, call: &Call) -> Decided<Price> {
    let (mut price, missing) = (
        Price::of(Frames::ACTION),
        recovery::missing(owner.character),
    );
    let helps = (has(&call.held, FAST_RECOVERY) && missing.htc > 0)
        || (has(&call.held, REGENERATION) && missing.htk > 0);
    let name = owner.table.name(owner.who);
    if owner.table.game.fight.is_none() {
        let message = "Outside a fight, rest comes as time passes.";
        price.objections.push(forbidden(
            RULE,
            message,
            "The referee's `wait` lets it pass.",
        ));
    } else if !helps {
        let message = format!("An Action's rest would restore nothing to {name}.");
        price.objections.push(forbidden(
            RULE,
            message,
            "`options` lists what they can do.",
        ));
    }
    Ok(price)
}

fn rest_for_an_action(cx: &mut Decision, call: &Call) -> Decided {
    if has(&call.held, FAST_RECOVERY) {
        rest::recover_htc(cx, call.who, 1, 1)?;
    }
    rest::regenerate(cx, call.who, has(&call.held, REGENERATION).into())
}

fn proof(_: Stats, health: &HeldPower, touch: Touch) -> Option<Proof> {
    let Touch::Harm(blow) = touch else {
        return None;
    };
    let kinds = KINDS.iter().filter(|(kind, _)| has(health, kind));
    // To live in heat or cold is not to be immune to an attack with it (GH-POW-field-temperature).
    let environments = held::choices(health, ENVIRONMENT).filter(|word| !energy::is_known(word));
    let is_harmless = (kinds.flat_map(|(_, types)| types.iter().copied()))
        .chain(environments)
        .any(|harmless| harmless == blow.energy);
    is_harmless.then_some(Proof {
        cause: "health",
        working: "it does no harm",
    })
}
