//! Being driven back by a blow, and perhaps knocked over (GH-DMG-04, GH-DMG-06).

use longbox_rules::{Decided, Secrecy, Telling, points};

use super::conditions;
use crate::model::harm::HarmInFlight;
use crate::model::noted_roll::NotedRoll;
use crate::model::sum::Sum;
use crate::model::{Decision, Table, settings};
use crate::proto::{Condition, FootingRolled, PushedBack, Stat};
use crate::rules::effects;
use crate::rules::hero_points::trials;
use crate::rules::movement::knocks;
use crate::rules::pipeline::Stage;
use crate::stats::hooks::trial::Trial;

pub const DISTANCE: Stage<HarmInFlight> = Stage {
    due: |table, harm| harm.pushed_back.is_none() && metres(table, harm) > 0,
    run: |cx, harm| {
        let metres = metres(cx, harm);
        let from = knocks::start(cx, harm).map(points::stored);
        cx.record(
            PushedBack {
                harm: harm.id,
                metres,
                from,
            },
            |table| {
                let text = format!("pushed back {metres} m");
                Telling::detail([harm.victim], table.name(harm.victim), text)
            },
        );
        effects::displace(cx, harm.victim);
        knocks::push_back(cx, harm, metres)
    },
    asks: None,
};

pub const FOOTING: Stage<HarmInFlight> = Stage {
    due: |table, harm| {
        harm.pushed_back.is_some() && harm.footing.is_none() && is_upright(table, harm)
    },
    run: roll_footing,
    asks: None,
};

pub const FALL: Stage<HarmInFlight> = Stage {
    due: |table, harm| {
        harm.footing.as_ref().is_some_and(|footing| footing.falls) && is_upright(table, harm)
    },
    run: |cx, harm| {
        conditions::knock_over(cx, harm.victim);
        Ok(())
    },
    asks: None,
};

/// 2 m for each 5 HTC, or part of 5, over the threshold.
pub fn metres(table: &Table, harm: &HarmInFlight) -> i32 {
    let threshold = harm.total(table, Stat::PushBackThreshold).max(0);
    ((harm.impact - threshold).max(0) + 4) / 5 * 2
}

fn is_upright(table: &Table, harm: &HarmInFlight) -> bool {
    let victim = table.game.character(harm.victim);
    !victim.is_down() && !victim.is(Condition::Prone)
}

fn roll_footing(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let distance = Sum::of("distance", harm.pushed_back.unwrap_or(0) / 2);
    let footing = harm.total(cx, Stat::Footing);
    // As printed, a longer push-back is the safer one (GH-R14).
    let as_printed = cx.settings.is_on(&settings::FOOTING_AS_PRINTED);
    let falls_on = |face: u32| (face.cast_signed() + distance.total() < footing) == as_printed;
    let blow = (cx.game.open_rolls.last_blow.as_ref()).filter(|blow| blow.id == harm.id);
    let face = match blow.and_then(|blow| blow.footing) {
        Some(kept) => kept,
        None => cx.roll_for_verdict(harm.victim, "footing", 20, |face| falls_on(face).into())?,
    };
    let (roll, falls) = (distance.check(face), falls_on(face));
    let total = roll.total;
    let needs = if as_printed { "at least" } else { "under" };
    let verdict = if falls { "falls over" } else { "stays up" };
    let rolled = FootingRolled {
        harm: harm.id,
        roll: Some(roll),
        footing,
        falls,
    };
    cx.record(rolled, |_| {
        let text = format!("{face}{distance} = {total}, needs {needs} {footing}: {verdict}");
        Telling::detail([harm.victim], "footing", text)
            .seen_by(Secrecy::Sheet(harm.victim))
            .or_else(
                Secrecy::Open,
                format!("{face}{distance} = {total}: {verdict}"),
            )
    });
    let noted = NotedRoll::high(harm.victim, total, [footing]);
    let noted = if as_printed { noted } else { noted.reversed() };
    trials::settle(cx, &TRIAL, noted.against(harm.source).about(harm.id))
}

pub const TRIAL: Trial = Trial::waiting("footing", |cx, roll| {
    let rolled = (cx.game.harms.get(roll.subject)).and_then(|harm| harm.footing.clone());
    let falls = !roll.succeeds();
    if let Some(rolled) = rolled.filter(|rolled| rolled.falls != falls) {
        cx.record(FootingRolled { falls, ..rolled }, |table| {
            let verdict = if falls { "falls over" } else { "stays up" };
            Telling::detail([roll.who()], table.name(roll.who()), verdict)
                .seen_by(Secrecy::Sheet(roll.who()))
                .or_else(Secrecy::Open, verdict)
        });
    }
    Ok(())
});
