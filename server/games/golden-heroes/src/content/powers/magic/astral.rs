//! Astral Projection (GH-POW-spell-astral): the spirit roams, and leaves the body helpless.

use longbox_rules::{Decided, Refusal, Telling};

use super::{SCHOOL, energy_strike};
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::model::sum::Sum;
use crate::proto::{Effect, Stat, Upkeep};
use crate::rules::{chance, effects};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::power::{Power, StatHooks};
use crate::stats::hooks::uses::{Call, Contact, Price, Targets, Use};

const RULE: &str = "GH-POW-spell-astral";
const KEY: &str = "astral";
const POINTS: i32 = 5;
/// The dearest spell that a spirit can cast, before any speciality halves it.
const MOST_POINTS: i32 = 5;

pub const CAST: Use = Use {
    does: "casts Astral Projection",
    unnoticed: true,
    price: |_, _| Ok(SCHOOL.price(POINTS)),
    perform: project,
    ..School::art(
        KEY,
        RULE,
        "Leave the body, and pass through walls at double Move",
    )
};

pub const ASTRAL: Power = Power {
    bars,
    uses: &[Use {
        does: "risks being noticed, spying",
        targets: Targets::foes(1, 20),
        contact: Contact::Unneeded,
        unnoticed: true,
        price: |_, _| Ok(Price::of(Frames::NONE)),
        perform: risk_notice,
        ..Use::named(
            "astral-spying",
            RULE,
            "See whether someone notices the spirit",
        )
    }],
    stats: StatHooks {
        modify: |_, _, stat, sum| {
            if stat == Stat::Move {
                sum.add(KEY, sum.total());
            }
        },
        ..StatHooks::NONE
    },
    ..Power::named(KEY)
};

fn project(cx: &mut Decision, call: &Call) -> Decided {
    let effect = Effect {
        upkeep: Some(Upkeep::default()),
        granted_powers: vec![held::held(KEY)],
        unseen: true,
        ..arts::effect(cx, call, KEY, call.who, POINTS)
    };
    effects::start(cx, effect);
    Ok(())
}

/// The highest cost of a spell that the owner can cast in the form they are in.
pub fn ceiling(owner: Stats) -> i32 {
    owner.power(KEY).map_or(i32::MAX, |_| MOST_POINTS)
}

fn bars(owner: Stats, deed: Deed) -> Option<Refusal> {
    let allowed = match deed {
        Deed::Move | Deed::Think => true,
        Deed::Attack(form) => {
            form.name == energy_strike::KEY && energy_strike::points(form) <= MOST_POINTS
        }
        Deed::Use(call) if call.power.key == SCHOOL.key => {
            let cost = (call.usage.price)(owner, call)
                .ok()
                .and_then(|price| price.cost);
            call.usage.name != KEY && cost.is_none_or(|cost| cost.points <= MOST_POINTS)
        }
        Deed::Use(call) => call.power.key == KEY,
        _ => false,
    };
    (!allowed).then(|| {
        let name = owner.table.name(owner.who);
        let message = format!(
            "{name}'s spirit can only move, and cast spells of up to {MOST_POINTS} points."
        );
        forbidden(RULE, message, "`drop` astral to return to the body.")
    })
}

/// An onlooker who notices nothing is not told that there was anything to notice.
fn risk_notice(cx: &mut Decision, call: &Call) -> Decided {
    for &onlooker in &call.targets {
        let ego = Sum::of("Ego", Stats::of(cx, onlooker).get(Stat::Ego));
        let verdicts = ["notices a spirit", "notices nothing"];
        if chance::roll_unawares(cx, onlooker, call.who, "notice", &ego, verdicts)? {
            cx.remark(|table| {
                let text = format!("{} senses that they are watched", table.name(onlooker));
                Telling::footer([onlooker], text + ".")
            });
        }
    }
    Ok(())
}
